# Debian's copy keeps its data in /var, so the site is a folder of links to it, with an entry of its own.
. ../php.sh
www=$TMPDIR/www
mkdir -p "$www/tmp" "$www/cache" "$www/pagecache"
for part in application assets autoload.php doc inc init.php plugins shaarli_version.php tpl; do ln -sfn /usr/share/shaarli/$part "$www"; done
ln -sfn "$STATE" "$www/data"
sed "s|new ConfigManager()|new ConfigManager('data/config')|" /usr/share/shaarli/index.php >"$www/index.php"
cd "$www"
