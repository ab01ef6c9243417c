import { phpOptions, servePhp } from '../php.mjs';

const config = (site) => `<?php
define('DB_NAME', 'wp');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:${site.dir}/db.sock');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '${site.origin}');
define('WP_SITEURL', '${site.origin}');
define('WP_DEFAULT_THEME', 'twentytwentyone');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
define('FS_METHOD', 'direct');
$table_prefix = 'wp_';
defined('ABSPATH') || define('ABSPATH', __DIR__ . '/');
require_once ABSPATH . 'wp-settings.php';
`;

// WordPress refuses to send from an address at a bare IP number, and would look for updates on each admin page.
const OFFLINE = `<?php
add_filter('wp_mail_from', fn() => 'blog@example.test');
add_filter('pre_http_request', fn() => new WP_Error('offline', 'Outbound calls are off.'));
foreach (['core', 'plugins', 'themes'] as $what) remove_action('admin_init', "_maybe_update_$what");
`;

const install = (site) => `<?php
define('WP_INSTALLING', true);
require 'www/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('${site.name}', 'admin', 'admin@example.test', false, '', '${site.password}');
update_option('users_can_register', 1);
wp_insert_user(['user_login' => 'bob', 'user_email' => 'bob@example.test', 'user_pass' => '${site.password}']);
wp_insert_term('apples', 'post_tag');
wp_trash_post(wp_insert_post(['post_title' => 'Old news', 'post_status' => 'publish', 'post_author' => 1]));
wp_set_comment_status(1, 'hold');
`;

const CLIENT = ['--no-defaults', '--socket=db.sock', '--user=root'];

function database(site) {
  const dump = (...options) => site.run('mariadb-dump', ...CLIENT, '--compact', '--no-create-info', ...options, 'wp');
  return {
    async lines() {
      const rows = (await dump('--skip-extended-insert')).matchAll(/^INSERT INTO `(\w+)` VALUES (.*)/gm);
      return [...rows].map(([, table, row]) => `${table} ${row}`);
    },
    async save() {
      const tables = (await site.run('mariadb', ...CLIENT, '-Ne', 'SHOW TABLES', 'wp')).trim().split('\n');
      site.write('saved.sql', tables.map((table) => `DELETE FROM ${table};\n`).join('') + (await dump()));
      return () => site.run('mariadb', ...CLIENT, '-e', 'source saved.sql', 'wp');
    },
  };
}

export default {
  // The core package has the server and no system service.
  packages: {
    debian: [
      'wordpress',
      'wordpress-theme-twentytwentyone',
      'mariadb-server-core',
      'mariadb-client',
      'php-cli',
      'php-mysql',
      'php-xml',
    ],
  },
  needs: [
    'php',
    'mariadbd',
    'mariadb-dump',
    '/usr/share/wordpress/wp-load.php',
    '/var/lib/wordpress/wp-content/themes/twentytwentyone',
  ],

  async start(site) {
    const server = [
      '--no-defaults',
      `--datadir=${site.dir}/db`,
      '--innodb-log-file-size=8M',
      '--innodb-flush-log-at-trx-commit=0',
    ];
    if (process.getuid() === 0) server.push('--user=root');
    await site.run('mariadb-install-db', ...server, '--auth-root-authentication-method=normal', '--skip-test-db');
    site.serve('mariadbd', ...server, '--skip-networking', `--socket=${site.dir}/db.sock`);
    await site.run('cp', '-rL', '/usr/share/wordpress/.', 'www');
    await site.run('cp', '-rL', '/var/lib/wordpress/wp-content/themes', 'www/wp-content');
    // Translations, if they are installed, add a language menu to several pages.
    await site.run('rm', '-rf', 'www/wp-content/languages');
    site.write('www/wp-config.php', config(site));
    site.write('www/wp-content/mu-plugins/offline.php', OFFLINE);
    site.write('install.php', install(site));
    await site.until(() => site.run('mariadb', ...CLIENT, '-e', 'CREATE DATABASE wp'));
    await site.run('php', ...phpOptions(site), 'install.php');
    servePhp(site);
  },

  front: '/wp-login.php',
  signIn: (browser) => browser.submit('/wp-login.php', '#loginform', { log: 'admin', pwd: '$PASSWORD' }),
  signedIn: { path: '/wp-admin/tools.php', shows: 'wp-admin-bar-logout' },

  stores: (site) => [database(site), site.folder('mail')],
  noise: [
    /^wp_options \(\d+,'(_transient_|_site_transient_|cron').*/,
    /^wp_usermeta \(\d+,\d+,'session_tokens'.*/,
    /^wp_postmeta \(\d+,\d+,'_edit_lock'.*/,
  ],
};
