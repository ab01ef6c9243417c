export default {
  packages: { debian: ['dokuwiki', 'php-cli', 'php-xml', 'curl'] },
  needs: ['php', 'curl', '/usr/share/dokuwiki/doku.php'],
  seed: 'sh seed.sh',
  start: 'sh start.sh',
  signIn: '/doku.php?do=login&u=admin&p=$PASSWORD',
  signedIn: { path: '/doku.php?id=nothing', shows: 'do=logout' },
};
