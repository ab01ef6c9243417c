set -e
seed=$PWD/seed.rb
head -c 48 /dev/urandom | base64 >"$STATE/secret_key.txt"
. ./site.sh
bundle exec ruby "$seed"
