# Runs a script on the shop's database. With none, prints every collection as JSON, without the clocks of the cookies.
all='const all = {}; db.getCollectionNames().forEach((name) => { all[name] = db[name].find().toArray(); })
all.sessions = (all.sessions || []).map(({ _id, session }) => Object.assign(typeof session === "string" ? JSON.parse(session) : session, { _id, cookie: undefined }))
print(JSON.stringify(all))'
exec mongo --quiet --norc "mongodb://$(echo "$TMPDIR/db.sock" | sed 's|/|%2F|g')/shop" --eval "${1:-$all}"
