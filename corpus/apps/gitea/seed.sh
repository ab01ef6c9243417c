set -e
sh start.sh migrate
account() { sh start.sh admin user create --username "$1" --email "$1@example.test" --password "$PASSWORD" --must-change-password=false $2; }
account ada --admin
account bob
sh start.sh &
api() { curl -fsS -o /dev/null --noproxy 127.0.0.1 --retry 60 --retry-delay 1 --retry-connrefused -u "ada:$PASSWORD" --json "$2" "http://127.0.0.1:$PORT/api/v1/$1"; }
api user/repos '{"name": "orchard", "auto_init": true, "readme": "Default"}'
api repos/ada/orchard/issues '{"title": "Bruised apples"}'
api repos/ada/orchard/wiki/new '{"title": "Home", "content_base64": "UGVhcnM="}'
api orgs '{"username": "growers"}'
sh start.sh manager flush-queues
kill $! && wait
# Git's hooks name the settings file, which is somewhere else at each start.
sed -i 's|--config=[^ ]*|--config="$TMPDIR/app.ini"|' "$STATE"/repositories/*/*/hooks/*.d/gitea
