. ./site.sh
php -d auto_prepend_file="$TMPDIR/root.php" -S "127.0.0.1:$PORT" -t "$www"
