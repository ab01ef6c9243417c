import { join } from 'node:path';

const FILES = ['notes/first', 'sessions/none', 'mail/outbox', 'log/requests'];

export default {
  packages: {},
  needs: [process.execPath],
  async start(site) {
    for (const file of FILES) site.write(file, '');
    site.serve(process.execPath, join(import.meta.dirname, 'server.mjs'), String(site.port), site.name, site.password);
  },
  front: '/',
  signIn: (browser) => browser.submit('/', '#sign-in', { password: '$PASSWORD' }),
  signedIn: { path: '/', shows: 'Signed in' },
  stores: (site) => ['notes', 'sessions', 'mail', 'log'].map((path) => site.folder(path)),
  noise: [/^(sessions|log) .*/],
};
