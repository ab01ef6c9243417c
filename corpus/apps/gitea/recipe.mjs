import { userInfo } from 'node:os';

const config = (site) => `
APP_NAME = ${site.name}
RUN_USER = ${userInfo().username}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${site.port}
ROOT_URL = ${site.origin}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${site.dir}/gitea.db
[repository]
ROOT = ${site.dir}/repositories
DISABLE_MIGRATIONS = true
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[session]
PROVIDER = db
[cache]
ITEM_TTL = -1
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
[openid]
ENABLE_OPENID_SIGNIN = false
ENABLE_OPENID_SIGNUP = false
[mirror]
ENABLED = false
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`;

const gitea = (site) => ['gitea', '-w', site.dir, '-c', `${site.dir}/app.ini`];

export default {
  packages: { debian: ['sqlite3'], condaForge: ['gitea=1.25'] },
  needs: ['gitea', 'git', 'sqlite3'],

  async start(site) {
    site.write('app.ini', config(site));
    await site.run(...gitea(site), 'migrate');
    for (const [name, ...role] of [['ada', '--admin'], ['bob']]) {
      const account = ['--username', name, '--email', `${name}@example.test`, '--password', site.password];
      await site.run(...gitea(site), 'admin', 'user', 'create', ...account, '--must-change-password=false', ...role);
    }
    site.serve(...gitea(site), 'web');
  },

  front: '/user/login',
  signIn: (browser) => browser.submit('/user/login', 'form', { user_name: 'ada', password: '$PASSWORD' }),
  signedIn: { path: '/user/settings/appearance', shows: '/user/logout' },

  async seed(browser) {
    await browser.submit('/repo/create', 'form', { repo_name: 'orchard', auto_init: 'on' });
    await browser.submit('/ada/orchard/issues/new', '#new-issue', { title: 'Bruised apples' });
    await browser.submit('/ada/orchard/wiki?action=_new', 'form:has([name=title])', {
      title: 'Home',
      content: 'Pears',
    });
    await browser.submit('/org/create', 'form', { org_name: 'growers' });
  },

  settle: (site) => site.run(...gitea(site), 'manager', 'flush-queues'),
  stores: (site) => [site.sqlite('gitea.db'), site.folder('repositories')],
  noise: [/^(session|auth_token|issue_user|notification) .*/s, /"(last_login_unix|updated_unix)":\w+/g],
};
