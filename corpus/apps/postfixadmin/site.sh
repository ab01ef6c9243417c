# Debian's copy reads its settings from /etc and caches in /var, so the site is a copy.
. ../php.sh
. ../postgresql.sh
www=$TMPDIR/www
rm -rf "$www"
cp -r /usr/share/postfixadmin "$www"
rm "$www/config.inc.php" "$www/config.local.php" "$www/templates_c"
mkdir "$www/templates_c"
grep -v -e dbconfig.inc.php -e '= $db' /etc/postfixadmin/config.inc.php >"$www/config.inc.php"
cp config.local.php "$www"
# Its links to libraries are relative.
find /usr/share/postfixadmin/lib /usr/share/postfixadmin/public -type l | while read -r link; do
  ln -sfn "$(readlink -f "$link")" "$www/${link#/usr/share/postfixadmin/}"
done
