. ../php.sh
mkdir -p "$TMPDIR/www"
cp /usr/share/phpliteadmin/phpliteadmin.php "$TMPDIR/www/index.php"
ln -sfn "$PWD/phpliteadmin.config.php" /usr/share/phpliteadmin/languages /usr/share/javascript "$TMPDIR/www"
php -S "127.0.0.1:$PORT" -t "$TMPDIR/www"
