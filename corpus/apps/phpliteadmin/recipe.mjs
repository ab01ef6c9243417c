export default {
  packages: { debian: ['phpliteadmin', 'php-cli', 'sqlite3'] },
  needs: ['php', 'sqlite3', '/usr/share/phpliteadmin/phpliteadmin.php'],
  seed: 'sh seed.sh',
  start: 'sh start.sh',
  signIn: '/?password=$PASSWORD',
};
