# MariaDB with its data under $STATE, on a socket in the scratch folder. Apps source this file.
options() { "$@" --datadir="$STATE/db" --user="$(id -un)" --innodb-log-file-size=4M --innodb-flush-log-at-trx-commit=0; }
sql() { mariadb --no-defaults --socket="$TMPDIR/db.sock" --user=root "$@"; }
[ -d "$STATE/db" ] || options mariadb-install-db --no-defaults --auth-root-authentication-method=normal --skip-test-db
options mariadbd --no-defaults --skip-networking --socket="$TMPDIR/db.sock" --pid-file="$TMPDIR/db.pid" &
until sql -e 'SELECT 1' >/dev/null 2>&1; do kill -0 $! || exit 1; sleep 0.1; done
stop_database() { sql -e SHUTDOWN && wait; }
