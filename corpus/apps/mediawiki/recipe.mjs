export default {
  packages: { debian: ['mediawiki', 'php-cli', 'php-sqlite3', 'php-apcu', 'curl'] },
  needs: ['php', 'curl', '/var/lib/dpkg/info/php-apcu.list', '/usr/share/mediawiki/index.php'],
  seed: 'sh seed.sh',
  start: 'sh start.sh',
  signIn: '/index.php/Special:UserLogin?wpName=Ada&wpPassword=$PASSWORD',
};
