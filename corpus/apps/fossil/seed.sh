set -e
cd "$STATE"
export USER=admin
fossil init -A admin --project-name Orchard repo.fossil
fossil user password admin "$PASSWORD" -R repo.fossil
fossil user new bob bob@example.test "$PASSWORD" -R repo.fossil
echo 'Apples and pears.' | fossil wiki create Notes -R repo.fossil
fossil ticket add title 'Bruised apples' status Open type Incident -R repo.fossil
fossil sql -R repo.fossil "
INSERT INTO config (name, value) VALUES ('backoffice-disable', 1), ('search-wiki', 1), ('search-tkt', 1), ('adunit', 'Eat apples'), ('ticket-change', 'return');
INSERT INTO shun (uuid) VALUES ('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa');"
