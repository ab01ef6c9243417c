set -e
. ../php.sh
run() { script=$1 && shift && php "/usr/share/mediawiki/maintenance/$script.php" "$@"; }
head -c 48 /dev/urandom | base64 >"$STATE/key"
MW_CONFIG_FILE=$TMPDIR/none.php run install --dbtype sqlite --dbpath "$STATE" --dbname wiki --lang es --confpath "$TMPDIR" --pass "$PASSWORD" Huerto Ada
rm "$STATE"/wiki?*.sqlite
export MW_CONFIG_FILE="$PWD/LocalSettings.php"
run createAndPromote Bob "$PASSWORD"
run resetUserEmail --no-reset-password Ada ada@example.test
echo 'Véanse las [[Manzanas]].' | run edit --user Ada 'Página principal'
for text in Verdes 'Rojas y dulces'; do echo "$text" | run edit --user Bob Manzanas; done
run runJobs
