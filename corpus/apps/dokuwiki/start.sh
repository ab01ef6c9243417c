. ../php.sh
php -d auto_prepend_file="$PWD/folders.php" -S "127.0.0.1:$PORT" -t /usr/share/dokuwiki
