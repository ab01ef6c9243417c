. ../php.sh
export MW_CONFIG_FILE="$PWD/LocalSettings.php"
php -d apc.enable_cli=1 -S "127.0.0.1:$PORT" -t /usr/share/mediawiki
