set -e
sh start.sh &
post() { curl -fsS -o /dev/null --noproxy 127.0.0.1 --retry 60 --retry-delay 1 --retry-connrefused -b "$TMPDIR/cookies" -c "$TMPDIR/cookies" "$@"; }
post "http://127.0.0.1:$PORT/_register" -d 'username=ada&email=ada@example.test&full_name_1=&register=1' \
  --data-urlencode "password=$PASSWORD" --data-urlencode "password2=$PASSWORD"
post "http://127.0.0.1:$PORT/Apples" -d 'editedText=Red and sweet&logMsg=Created&sha1=&update=1'
kill $!
