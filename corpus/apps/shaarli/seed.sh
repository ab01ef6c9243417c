set -e
. ./site.sh
php <<'END'
<?php
require 'autoload.php';
foreach (['bookmark/LinkUtils', 'http/UrlUtils', 'Utils'] as $file) require_once "application/$file.php";
$salt = bin2hex(random_bytes(20));
$files = ['datastore' => 'datastore.php', 'ban_file' => 'ipbans.php', 'updates' => 'updates.txt', 'log' => 'log.txt', 'history' => 'history.php'];
$settings = [
  'resource' => array_map(fn($file) => "data/$file", $files) +
    ['data_dir' => 'data', 'raintpl_tmp' => 'tmp/', 'thumbnails_cache' => 'cache', 'page_cache' => 'pagecache'],
  'credentials' => ['login' => 'ada', 'salt' => $salt, 'hash' => sha1(getenv('PASSWORD') . "ada$salt")],
  'general' => ['title' => 'Le verger', 'timezone' => 'UTC'],
  'translation' => ['language' => 'fr'],
  'updates' => ['check_updates' => false],
  'thumbnails' => ['mode' => 'none'],
];
file_put_contents('data/config.json.php', "<?php /*\n" . json_encode($settings, JSON_PRETTY_PRINT) . "\n*/ ?>");
$bookmarks = new Shaarli\Bookmark\BookmarkArray();
foreach (['Pommes', 'Poires', 'Coings'] as $id => $title) {
  $bookmark = (new Shaarli\Bookmark\Bookmark())->setId($id)->setCreated(new DateTime("2024-05-0$id 12:00 +1 day"));
  $bookmarks[$id] = $bookmark->setShortUrl("fruit$id")->setUrl("https://example.test/$id")->setTitle($title)->setTagsString("fruits $title");
}
file_put_contents('data/datastore.php', '<?php /* ' . base64_encode(gzdeflate(serialize($bookmarks))) . ' */ ?>');
END
