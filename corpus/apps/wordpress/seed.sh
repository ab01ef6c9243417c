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
stop_database
