settings=$PWD/gitit.conf
cd "$STATE"
export LANG=C.UTF-8 GIT_COMMITTER_NAME=Gitit GIT_COMMITTER_EMAIL=wiki@example.test
exec gitit --config-file="$settings" --port="$PORT"
