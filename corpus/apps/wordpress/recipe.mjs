export default {
  packages: {
    debian: [
      'wordpress',
      'wordpress-theme-twentytwentyone',
      'mariadb-server-core',
      'mariadb-client',
      'php-cli',
      'php-mysql',
      'php-xml',
      'curl',
    ],
  },
  needs: [
    'php',
    'curl',
    'mariadbd',
    'mariadb',
    '/usr/share/wordpress/wp-load.php',
    '/var/lib/wordpress/wp-content/themes/twentytwentyone',
  ],
  seed: 'sh seed.sh',
  start: 'sh start.sh',
  signIn: '/wp-login.php?log=admin&pwd=$PASSWORD',
  signedIn: { path: '/wp-admin/tools.php', shows: 'wp-admin-bar-logout' },
};
