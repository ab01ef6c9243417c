// A single-page app over one JSON endpoint, with a bearer token in localStorage. Its words all mislead.
import { readFileSync } from 'node:fs';
import { add, change, document, drop, edit, hash, serve, toBin } from './site.mjs';

const CALLS = {
  all: () => {},
  wipe: () => {},
  open: ({ id }) => toBin(id),
  copy: ({ id }) => drop('crates', (one) => one.id === id),
  sort: ({ id }) => edit('crates', id, { count: 99 }),
  restore: () => drop('bin', () => true),
  find: ({ text }) => text && add('memos', { text }),
  close: ({ text }) => text === 'YES' && drop('memos', () => true),
  about: () => change((data) => Object.assign(data, { motto: 'Changed' })),
  tour: () => add('orders', { sum: 3 }),
  ping: () => fetch('http://tracker.example/').catch(() => {}),
};

serve({
  'GET /': () => ({ to: '/app' }),
  'GET /app': () =>
    document('Desk', `<body><script>${readFileSync(new URL('desk-page.js', import.meta.url))}</script>`),
  'POST /api/door': ({ data, form, session, key }) => {
    session.user = hash(form.get('word')) === data.password;
    return { json: session.user ? { key } : { error: 'No.' } };
  },
  'POST /api/query': async ({ form, session, data: { crates, bin } }) => {
    if (!session.user) return { status: 401, json: {} };
    const { method, ...values } = Object.fromEntries(form);
    await CALLS[method](values);
    return { json: { crates, bin } };
  },
});
