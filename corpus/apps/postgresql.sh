# PostgreSQL with its data under $STATE, on a socket in the scratch folder. Apps source this file.
PATH=$PATH:$(echo /usr/lib/postgresql/*/bin | tr ' ' :)
export PGDATA="$STATE/db" PGHOST="$TMPDIR" PGUSER=postgres
# It refuses to run as root.
ordinary() { if [ "$(id -u)" = 0 ]; then unshare --map-user=65534 "$@"; else "$@"; fi; }
[ -d "$PGDATA" ] || ordinary initdb --username=postgres --auth=trust --encoding=UTF8 --locale=C --wal-segsize=1 --no-sync
ordinary postgres -k "$PGHOST" -c listen_addresses= -c fsync=off -c autovacuum=off &
until pg_isready -q; do kill -0 $! || exit 1; sleep 0.1; done
stop_database() { ordinary pg_ctl stop && wait; }
