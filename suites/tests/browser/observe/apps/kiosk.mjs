// The least app that has each kind. Its argument is a fault to have.
import { add, DOOR, document, doorkeeper, drop, form, serve } from './site.mjs';

const [fault] = process.argv.slice(2);

const front = (asked) =>
  document(
    'Kiosk',
    `<h1>Kiosk</h1><form action="/find"><input name="q"><button>Find</button></form>
     ${form(asked, '/memos', 'Jot', '<input name="text" required>')}${form(asked, '/sweep', 'Sweep')}`,
  );

const stores = (act) => (asked) => {
  if (fault !== 'forgets') act(asked);
  return { to: '/' };
};

serve(
  {
    ...DOOR,
    'GET /': front,
    'GET /find': ({ data }) => document('Found', data.memos.map(({ text }) => `<p>${text}`).join('')),
    'POST /memos': stores(({ form }) => add('memos', { text: form.get('text') })),
    'POST /sweep': stores(() => (fault === 'dies' ? process.exit(3) : drop('memos', () => true))),
  },
  doorkeeper,
);
