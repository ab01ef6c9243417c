import { servePhp } from '../php.mjs';

const settings = (site) => `<?php
$conf['title'] = '${site.name}';
$conf['savedir'] = '${site.dir}/data';
$conf['useacl'] = 1;
$conf['superuser'] = '@admin';
// With this on, no account can be deleted: the form misspells its password field.
$conf['profileconfirm'] = 0;
$conf['subscribers'] = 1;
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
$conf['mailfrom'] = 'wiki@example.test';
`;

const DATA = 'attic cache index locks log media media_attic media_meta meta pages tmp'.split(' ');
const CONF = 'acronyms entities interwiki mime scheme smileys wordblock'.split(' ').map((name) => `${name}.conf`);
const DEFAULTS = 'dokuwiki license mediameta plugins plugins.required'.split(' ').map((name) => `${name}.php`);

export default {
  packages: { debian: ['dokuwiki', 'php-cli', 'php-xml'] },
  needs: ['php', '/usr/share/dokuwiki/doku.php'],

  async start(site) {
    // Debian's preload points at the system's own wiki, and only root can read its testing plugin.
    const without = ['--exclude=inc/preload.php', '--exclude=plugins/testing'];
    await site.run('tar', '-chf', 'wiki.tar', ...without, '-C', '/usr/share/dokuwiki', '.');
    await site.run('mkdir', '-p', 'www/conf', ...DATA.map((name) => `data/${name}`));
    await site.run('tar', '-xf', 'wiki.tar', '-C', 'www');
    await site.run('cp', ...[...CONF, ...DEFAULTS].map((name) => `/etc/dokuwiki/${name}`), 'www/conf');
    const hash = await site.run('php', '-r', `echo password_hash('${site.password}', PASSWORD_BCRYPT, ['cost' => 4]);`);
    const user = (name, groups) => `${name}:${hash}:${name}:${name}@example.test:${groups}\n`;
    site.write('www/conf/users.auth.php', user('admin', 'admin,user') + user('bob', 'user') + user('eve', 'user'));
    site.write('www/conf/acl.auth.php', '*\t@ALL\t1\n*\t@user\t8\n');
    site.write('www/conf/local.php', settings(site));
    site.write('www/conf/tpl/dokuwiki/style.ini', '[replacements]\n__site_width__ = "70em"\n');
    site.write('data/media/manual.pdf', '%PDF-1.4\n');
    servePhp(site);
  },

  front: '/doku.php?do=login',
  signIn: (browser) => browser.submit('/doku.php?do=login', '#dw__login', { u: 'admin', p: '$PASSWORD' }),
  signedIn: { path: '/doku.php?id=nothing', shows: 'do=logout' },

  async seed(browser) {
    await browser.submit('/doku.php?id=start&do=edit', '#dw__editform', { wikitext: '====== Start ======\nApples.' });
  },

  stores: (site) => ['data', 'www/conf', 'mail', 'sessions'].map((path) => site.folder(path)),
  noise: [/^sessions .*/, /^data data\/(cache|index|locks|log|tmp)\/.*/, /^data data\/meta\/.*\.(meta|indexed) .*/],
};
