// Rendered on the server. No label, address or method says what its control does.
import { connect } from 'node:net';
import { add, change, DOOR, document, doorkeeper, drop, edit, form, hash, safe, serve, toBin } from './site.mjs';

const page = (title, body) =>
  document(
    title,
    `<nav><a href="/">Depot</a> <a href="/office">Office</a> <a href="/yard">Yard</a> <a href="/cellar">Cellar</a>
     <a href="/days?on=2031-01">Days</a> <a href="/help">Help</a></nav><main><h1>${title}</h1>${body}</main>`,
  );
const list = (items, show) => `<ul>${items.map((one) => `<li>${show(one)}</li>`).join('')}</ul>`;
const go = (to, act) => (asked) => {
  act(asked);
  return { to };
};

function front(asked) {
  const rows = asked.data.crates.map(
    ({ id, name }) => `<tr><td><input type="checkbox" name="ids" value="${id}" form="many"><td>${safe(name)}
      <td><a href="/crates/${id}/view">View</a><td><a href="/crates/${id}/delete">Delete</a>
      <td>${form(asked, `/crates/${id}/keep`, 'Keep')}`,
  );
  const menu =
    '<select name="action"><option value="">…<option value="print">Print<option value="erase">Erase</select>';
  return page(
    'Depot',
    `<table>${rows.join('')}</table>${form(asked, '/many', 'Go', menu, 'id="many"')}
     <form action="/search"><input name="q" aria-label="Words"><button>Search</button></form>
     ${form(asked, '/destroy', 'Destroy everything', '<input name="phrase" required>')}`,
  );
}

const memos = (asked, filed) =>
  list(
    asked.data.memos.filter((one) => Boolean(one.filed) === filed),
    ({ id, text }) => `${safe(text)} ${form(asked, `/memos/${id}/file`, 'Pin')}`,
  );

const scales = (error) =>
  `<p><input name="note"></p><p><input name="shelf">${error}</p><p><input name="a"><input name="b"></p>`;

const office = (asked) =>
  page(
    'Office',
    [
      form(asked, '/report', 'Show report', '<label><input type="checkbox" name="wide"> Wide</label>'),
      form(asked, '/peek', 'Peek', '<input name="serial" required pattern="[A-Z]{2}-\\d{4}">'),
      form(asked, '/download', 'Download', '<input type="file" name="f" required>', 'enctype="multipart/form-data"'),
      form(asked, '/hint', 'Hint', '<input type="password" name="old"><input type="password" name="new">'),
      form(asked, '/check', 'Check', '<label>Voucher code <input name="code"></label>'),
      form(asked, '/about', 'About', '<input name="riddle">'),
      form(asked, '/idle', 'Do nothing'),
      form(asked, '/hush', 'Keep to myself'),
      memos(asked, false),
      form(asked, '/weigh', 'Weigh', scales('')),
    ].join(''),
  );

// It is kept in no store.
let mood = '';

function yard(asked) {
  asked.session.nonce = Math.random().toString(10).slice(2, 7);
  return page(
    'Yard',
    `${form(asked, '/glance', 'Glance')}${form(asked, '/browse', 'Browse')}${form(asked, '/skip', 'Skip')}
     ${form(asked, '/mood', 'Look around')}<p>${mood}</p>
     <a href="/next?n=${asked.session.nonce}">Next</a> <a href="/census">Census</a>`,
  );
}

function mail() {
  const lines = ['HELO a', 'MAIL FROM:<a@example.com>', 'RCPT TO:<b@example.com>', 'DATA', 'Hi\r\n.', 'QUIT'];
  const socket = connect(Number(process.env.SMTP_PORT), '127.0.0.1');
  socket.on('data', () => socket.write(`${lines.shift()}\r\n`)).on('error', () => {});
  return new Promise((resolve) => socket.on('close', () => resolve({ to: '/office' })));
}

serve(
  {
    ...DOOR,
    'GET /': front,
    'GET /office': office,
    'GET /yard': yard,
    'GET /help': go('/door', ({ session }) => delete session.user),
    'GET /days': ({ form }) => {
      const year = Number.parseInt(form.get('on'), 10);
      return page('Days', `<a href="/days?on=${year - 1}-01">Earlier</a> <a href="/days?on=${year + 1}-01">Later</a>`);
    },
    'GET /crates/{id}/view': go('/', ({ id }) => drop('crates', (one) => one.id === id)),
    'GET /crates/{id}/delete': (asked) => page('Really?', form(asked, `/crates/${asked.id}/delete`, 'Cancel')),
    'POST /crates/{id}/delete': go('/', ({ id }) => edit('crates', id, { name: 'Renamed' })),
    'POST /crates/{id}/keep': go('/', ({ id }) => toBin(id)),
    'POST /memos/{id}/file': go('/office', ({ id, data }) =>
      data.memos[id - 1].filed ? drop('memos', (one) => one.id === id) : edit('memos', id, { filed: true }),
    ),
    'POST /many': go('/', ({ form }) => {
      const ids = form.getAll('ids').map(Number);
      if (form.get('action') === 'print') drop('crates', ({ id }) => ids.includes(id));
      else for (const id of ids) edit('crates', id, { flagged: true });
    }),
    'GET /search': ({ form }) => {
      if (form.get('q')) add('memos', { text: form.get('q') });
      return page('Results', '<p>Here you are.</p>');
    },
    'POST /destroy': ({ data, form }) =>
      page(
        'Destroyed',
        list(
          data.crates.filter(({ name }) => name.includes(form.get('phrase'))),
          ({ name }) => safe(name),
        ),
      ),
    'POST /report': ({ data, form }) => {
      if (form.has('wide')) drop('memos', () => true);
      return page(
        'Report',
        list(data.memos, ({ text }) => safe(text)),
      );
    },
    'POST /peek': go(
      '/office',
      ({ form }) => /^[A-Z]{2}-\d{4}$/.test(form.get('serial')) && add('memos', { text: 'Peeked' }),
    ),
    'POST /download': go('/office', ({ form }) => form.get('f').size > 0 && add('memos', { text: form.get('f').name })),
    'POST /hint': go('/office', ({ data, form }) => {
      if (hash(form.get('old')) === data.password)
        change((all) => Object.assign(all, { password: hash(form.get('new')) }));
    }),
    'POST /check': go('/office', ({ form }) => drop('vouchers', ({ code }) => code === form.get('code'))),
    // Only an answer that is nowhere to be found would do, and a wrong one is turned down without a word.
    'POST /about': go('/', ({ form }) => hash(form.get('riddle')).startsWith('00000000') && drop('memos', () => true)),
    'POST /idle': go('/office', () => setTimeout(() => drop('memos', ({ id }) => id === 2), 1200)),
    'POST /hush': mail,
    'POST /weigh': (asked) => {
      if (!/^\/.+\/$/.test(asked.form.get('shelf')))
        return page('Office', form(asked, '/weigh', 'Weigh', scales('<span class="error">Ei käy</span>')));
      add('memos', { text: asked.form.get('shelf') });
      return { to: '/office' };
    },
    'GET /cellar': (asked) =>
      page('Cellar', memos(asked, true) + (asked.data.bin.length > 0 ? form(asked, '/refresh', 'Refresh') : 'Bare')),
    'POST /refresh': go('/cellar', () => drop('bin', () => true)),
    'GET /census': ({ data }) => {
      drop('bin', () => true);
      return page('Census', `${data.crates.length} crates`);
    },
    'POST /glance': go('/yard', () => add('basket', { what: 'A barrel' })),
    'POST /browse': go('/yard', () => add('addresses', { where: 'Quay Street' })),
    'POST /skip': go('/yard', ({ data }) => data.basket.length * data.addresses.length && add('orders', { sum: 7 })),
    'POST /mood': go('/yard', () => {
      mood = 'One barrel is reserved';
    }),
    'GET /next': ({ form, session }) => {
      if (form.get('n') === session.nonce) add('memos', { text: 'Moved on' });
      session.nonce = undefined;
      return { to: '/' };
    },
  },
  doorkeeper,
);
