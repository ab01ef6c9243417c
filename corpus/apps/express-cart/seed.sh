set -e
mkdir "$STATE/db" "$STATE/uploads"
echo '{"cartTitle": "Frutteto", "paymentGateway": "instore"}' >"$STATE/settings-local.json"
sh start.sh &
curl -fsS -o /dev/null --noproxy 127.0.0.1 --retry 60 --retry-delay 1 --retry-connrefused "http://127.0.0.1:$PORT/admin/setup_action" \
  -d usersName=Ada -d userEmail=ada@example.test --data-urlencode "userPassword=$PASSWORD"
sh mongo.sh '
db.products.insertOne({ _id: ObjectId("5e0000000000000000000001"), productPermalink: "apples", productTitle: "Apples",
  productPrice: "3.00", productDescription: "A bag of apples", productPublished: true, productTags: "fruit" });
db.menu.insertOne({ items: [] });'
kill $!
mongod --dbpath="$STATE/db" --shutdown
