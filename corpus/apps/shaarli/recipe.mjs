export default {
  packages: { debian: ['shaarli', 'php-cli'] },
  needs: ['php', '/usr/share/shaarli/index.php'],
  seed: 'sh seed.sh',
  start: 'sh start.sh',
  signIn: '/login?login=ada&password=$PASSWORD',
  dump: 'php -d error_reporting=1 dump.php',
};
