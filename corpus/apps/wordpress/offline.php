<?php
// WordPress refuses to send from an address at a bare IP number, and would look for updates on each admin page.
add_filter('wp_mail_from', fn() => 'blog@example.test');
add_filter('pre_http_request', fn() => new WP_Error('offline', 'Outbound calls are off.'));
foreach (['core', 'plugins', 'themes'] as $what) remove_action('admin_init', "_maybe_update_$what");
