# Debian's copy reads its settings from /etc, so the site is a folder of links to it, with settings of its own.
. ../php.sh
. ../mariadb.sh
www=$TMPDIR/www
rm -rf "$www"
mkdir -p "$www/wp-content/mu-plugins" "$STATE/uploads"
ln -s "$PWD/wp-config.php" "$www"
for part in /usr/share/wordpress/*; do [ -e "$www/${part##*/}" ] || ln -s "$part" "$www"; done
ln -s /var/lib/wordpress/wp-content/themes "$STATE/uploads" "$www/wp-content"
ln -s "$PWD/offline.php" "$www/wp-content/mu-plugins"
echo "<?php define('ABSPATH', '$www/');" >"$TMPDIR/root.php"
