set -e
. ./site.sh
php "$www/public/upgrade.php"
# A superadmin is the admin of this domain, which only the setup page makes.
psql -c "INSERT INTO domain (domain, description, transport) VALUES ('ALL', '', '')"
cli() { php "$www/scripts/postfixadmin-cli.php" "$@"; }
account() { cli "$@" --password "$PASSWORD" --password2 "$PASSWORD" --active 1; }
for domain in example.test boomgaard.test kelder.test; do cli domain add $domain --aliases 20 --mailboxes 20 --active 1; done
account admin add admin@example.test --superadmin 1
account admin add bob@example.test --domains example.test
for name in ada eva; do account mailbox add $name@boomgaard.test --name $name --welcome-mail 0; done
cli alias add info@boomgaard.test --goto ada@boomgaard.test --active 1
cli aliasdomain add kelder.test --target-domain boomgaard.test --active 1
stop_database
