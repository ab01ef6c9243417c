# Debian's Redmine serves instances, which it names by their path from /var/lib/redmine.
site=$TMPDIR/redmine
mkdir -p "$site/config" "$site/log" "$site/tmp" "$site/public" "$STATE/files"
export REDMINE_INSTANCE="../../../..$site" BUNDLE_GEMFILE="$site/Gemfile" RAILS_ENV=production SCHEMA="$site/schema.rb" LANG=C.UTF-8
ln -sfn "$STATE/files" "$site"
ln -sfn "$STATE/secret_key.txt" "$site/config"
echo "production: {adapter: sqlite3, database: $STATE/redmine.db, timeout: 10000}" >"$site/config/database.yml"
echo "production: {email_delivery: {delivery_method: smtp, smtp_settings: {address: 127.0.0.1, port: ${SMTP_PORT:-1}}}}" >"$site/config/configuration.yml"
echo "eval_gemfile '/usr/share/redmine/Gemfile'; gem 'webrick'; gem 'sqlite3' unless dependencies.any? { |gem| gem.name == 'sqlite3' }" >"$BUNDLE_GEMFILE"
cd /usr/share/redmine
bundle install --local --quiet
