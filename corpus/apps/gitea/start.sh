# With arguments, runs that command of Gitea's instead of the server.
[ -f "$TMPDIR/app.ini" ] || sed "s|@STATE|$STATE|; s|@TMPDIR|$TMPDIR|; s|@PORT|$PORT|" app.ini >"$TMPDIR/app.ini"
USER=$(id -un) exec gitea -w "$TMPDIR" -c "$TMPDIR/app.ini" "${@:-web}"
