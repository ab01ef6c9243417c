exec tiddlywiki "$STATE" --listen host=127.0.0.1 port="$PORT"
