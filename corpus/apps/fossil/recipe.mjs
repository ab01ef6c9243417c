const SETTINGS = `
INSERT INTO config (name, value) VALUES ('search-wiki', 1), ('search-tkt', 1), ('adunit', 'Eat apples'), ('ticket-change', 'return');
INSERT INTO shun (uuid) VALUES ('${'a'.repeat(40)}');
`;

export default {
  packages: { debian: ['fossil', 'sqlite3'] },
  needs: ['fossil', 'sqlite3'],

  async start(site) {
    site.env.USER = 'admin';
    const fossil = (...args) => site.run('fossil', ...args, '-R', 'repo.fossil');
    await site.run('fossil', 'init', '-A', 'admin', '--project-name', site.name, 'repo.fossil');
    await fossil('user', 'password', 'admin', site.password);
    await fossil('user', 'new', 'bob', 'bob@example.test', site.password);
    site.write('notes.txt', 'Apples and pears.\n');
    await fossil('wiki', 'create', 'Notes', 'notes.txt');
    await fossil('ticket', 'add', 'title', 'Bruised apples', 'status', 'Open', 'type', 'Incident');
    await fossil('sql', SETTINGS);
    site.serve('fossil', 'server', 'repo.fossil', '--localhost', '--port', String(site.port), '--nojail');
  },

  front: '/login',
  signIn: (browser) => browser.submit('/login', 'form', { u: 'admin', p: '$PASSWORD' }),
  signedIn: { path: '/login', shows: 'Currently logged in' },

  stores: (site) => [site.sqlite('repo.fossil')],
  noise: [
    /^(accesslog|admin_log) .*/s,
    /^schema "name":"(accesslog|admin_log|sqlite_stat1)".*/s,
    /"(cookie|ipaddr|cexpire)":[^,]*/g,
  ],
};
