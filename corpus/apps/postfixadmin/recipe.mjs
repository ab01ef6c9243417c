export default {
  packages: { debian: ['postfixadmin', 'dbconfig-no-thanks', 'postgresql', 'php-cli', 'php-pgsql'] },
  needs: [
    'php',
    '/var/lib/dpkg/info/php-pgsql.list',
    '/var/lib/dpkg/info/postgresql.list',
    '/usr/share/postfixadmin/common.php',
  ],
  seed: 'sh seed.sh',
  start: 'sh start.sh',
  signIn: '/login.php?fUsername=admin@example.test&fPassword=$PASSWORD',
};
