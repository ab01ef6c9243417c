. ./site.sh
RAILS_SERVE_STATIC_FILES=1 exec bundle exec rackup --server webrick --host 127.0.0.1 --port "$PORT" --env none
