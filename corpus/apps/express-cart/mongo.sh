# Runs a script on the shop's database. With none, prints every collection as JSON.
all='const all = {}; db.getCollectionNames().forEach((name) => { all[name] = db[name].find().toArray(); }); print(JSON.stringify(all))'
exec mongo --quiet --norc "mongodb://$(echo "$TMPDIR/db.sock" | sed 's|/|%2F|g')/shop" --eval "${1:-$all}"
