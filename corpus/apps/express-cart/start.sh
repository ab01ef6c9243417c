# The shop writes its settings and uploads beside its code, so the site is a copy whose two places lead to $STATE.
modules=$(dirname "$(command -v mongod)")/../node_modules
shop=$TMPDIR/shop
rm -rf "$shop"
cp -r "$modules/express-cart" "$shop"
cp launch.cjs "$shop"
find "$shop/views" -name '*.hbs' -exec sed -i -f offline.sed {} +
ln -sfn "$modules" "$TMPDIR/node_modules"
ln -s "$modules" "$shop/public/libs"
ln -s "$STATE/uploads" "$shop/public"
ln -s "$STATE/settings-local.json" "$shop/config"
mongod --dbpath="$STATE/db" --nojournal --nounixsocket --bind_ip="$TMPDIR/db.sock" --quiet --setParameter diagnosticDataCollectionEnabled=false >"$TMPDIR/db.log" &
until [ -S "$TMPDIR/db.sock" ]; do kill -0 $! || exit 1; sleep 0.1; done
cd "$shop"
databaseConnectionString="mongodb://$(echo "$TMPDIR/db.sock" | sed 's|/|%2F|g')/shop" baseUrl="http://127.0.0.1:$PORT" exec node launch.cjs
