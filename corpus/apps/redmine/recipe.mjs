export default {
  packages: { debian: ['redmine', 'redmine-sqlite', 'dbconfig-no-thanks', 'ruby-webrick'] },
  needs: ['bundle', '/usr/share/redmine/config.ru'],
  seed: 'sh seed.sh',
  start: 'sh start.sh',
  signIn: '/login?username=admin&password=$PASSWORD',
};
