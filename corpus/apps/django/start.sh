exec /usr/bin/python3 -B -m django runserver "127.0.0.1:$PORT" --settings settings --noreload --insecure
