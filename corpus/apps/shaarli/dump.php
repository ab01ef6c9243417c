<?php
// The bookmarks are one compressed file. This prints each on a line.
require '/usr/share/shaarli/autoload.php';
$packed = substr(file_get_contents(getenv('STATE') . '/datastore.php'), strlen('<?php /* '), -strlen(' */ ?>'));
foreach (unserialize(gzinflate(base64_decode($packed))) as $bookmark) {
  $fields = ['id', 'url', 'title', 'description', 'tags'];
  $values = array_map(fn($field) => $bookmark->{"get$field"}(), $fields);
  echo json_encode(array_combine($fields, $values) + ['private' => $bookmark->isPrivate(), 'sticky' => $bookmark->isSticky()]), "\n";
}
