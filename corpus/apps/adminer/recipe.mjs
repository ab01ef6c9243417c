import { servePhp } from '../php.mjs';

const index = (site) => `<?php
function adminer_object() {
  class Local extends Adminer {
    function name() { return '${site.name}'; }
    function credentials() { return ['', '', '']; }
    function login($login, $password) { return $password === '${site.password}'; }
  }
  return new Local;
}
include '/usr/share/adminer/adminer.php';
`;

const SEED = `
CREATE TABLE fruit (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, stock INTEGER);
CREATE TABLE notes (id INTEGER PRIMARY KEY, body TEXT);
CREATE INDEX fruit_name ON fruit (name);
CREATE VIEW stocked AS SELECT name FROM fruit WHERE stock > 0;
CREATE TRIGGER noted AFTER INSERT ON notes BEGIN SELECT 1; END;
INSERT INTO fruit (name, stock) VALUES ('apple', 3), ('pear', 0);
INSERT INTO notes (body) VALUES ('Buy quinces');
`;

export default {
  packages: { debian: ['adminer', 'php-cli', 'php-sqlite3', 'sqlite3'] },
  needs: ['php', '/var/lib/dpkg/info/php-sqlite3.list', 'sqlite3', '/usr/share/adminer/adminer.php'],

  async start(site) {
    // Adminer keeps its key and its count of failed logins in the temporary folder.
    site.env.TMPDIR = site.dir;
    site.write('www/index.php', index(site));
    await site.run('sqlite3', 'www/shop.db', SEED);
    servePhp(site);
  },

  front: '/',
  signIn: (browser) =>
    browser.submit('/', 'form:has([name="auth[db]"])', {
      'auth[driver]': 'sqlite',
      'auth[username]': 'admin',
      'auth[password]': '$PASSWORD',
      'auth[db]': 'shop.db',
    }),
  signedIn: { path: '/?sqlite=&username=admin', shows: 'name="logout"' },

  stores: (site) => [site.sqlite('www/shop.db'), site.folder('sessions')],
  noise: [/^sessions .*/],
};
