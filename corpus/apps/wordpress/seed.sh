set -e
. ./site.sh
sql -e 'CREATE DATABASE wp'
php <<'END'
<?php
define('WP_INSTALLING', true);
require getenv('TMPDIR') . '/root.php';
require ABSPATH . 'wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
function wp_new_blog_notification() {}
wp_install('Orchard', 'admin', 'admin@example.test', false, '', getenv('PASSWORD'));
update_option('users_can_register', 1);
wp_insert_user(['user_login' => 'bob', 'user_email' => 'bob@example.test', 'user_pass' => getenv('PASSWORD')]);
wp_insert_term('apples', 'post_tag');
wp_trash_post(wp_insert_post(['post_title' => 'Old news', 'post_status' => 'publish', 'post_author' => 1]));
wp_set_comment_status(1, 'hold');
END
# A site in use has opened its admin pages before. The first visit of many stores a cache or a setting.
command php -d auto_prepend_file="$TMPDIR/root.php" -S "127.0.0.1:$PORT" -t "$www" &
visit() { curl -sS -o /dev/null --noproxy 127.0.0.1 --retry 9 --retry-connrefused -b "$TMPDIR/jar" -c "$TMPDIR/jar" "$@"; }
visit "http://127.0.0.1:$PORT/wp-login.php" -d log=admin --data-urlencode "pwd=$PASSWORD"
for page in index edit edit-comments upload themes plugins users profile tools site-health nav-menus widgets \
  options-general options-permalink options-privacy privacy-policy-guide; do
  visit "http://127.0.0.1:$PORT/wp-admin/$page.php"
done
visit "http://127.0.0.1:$PORT/"
kill $!
stop_database
