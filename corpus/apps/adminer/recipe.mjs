export default {
  packages: { debian: ['adminer', 'php-cli', 'php-sqlite3', 'sqlite3'] },
  needs: ['php', '/var/lib/dpkg/info/php-sqlite3.list', 'sqlite3', '/usr/share/adminer/adminer.php'],
  seed: 'sh seed.sh',
  start: 'sh start.sh',
  signIn: '/?auth[driver]=sqlite&auth[username]=admin&auth[password]=$PASSWORD&auth[db]=shop.db',
  signedIn: { path: '/?sqlite=&username=admin', shows: 'name="logout"' },
};
