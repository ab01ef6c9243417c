// Driven by htmx. No label, address or method says what its control does.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { add, change, DOOR, document, doorkeeper, drop, edit, safe, serve, toBin } from './site.mjs';

const HTMX = readFileSync(createRequire(import.meta.url).resolve('htmx.org/dist/htmx.min.js'));

const row = ({ id, name, count, flagged }) => `<li><span>${safe(name)}</span>
  <button hx-delete="/crates/${id}" hx-target="#out">Remove</button>
  <button hx-get="/crates/${id}/details" hx-target="closest li" hx-confirm="Show the details?">Details</button>
  <button hx-get="/crates/${id}/shred" hx-target="#out">Shred</button>
  <input type="checkbox" aria-label="Unfold" hx-post="/crates/${id}/unfold" hx-swap="none" ${flagged ? 'checked' : ''}>
  <input type="number" name="n" aria-label="Zoom" min="0" value="${count}" hx-put="/crates/${id}/zoom" hx-swap="none">`;

const front = () =>
  document(
    'Board',
    `<script src="/htmx.js"></script><main><h1>Board</h1><ul hx-get="/rows" hx-trigger="load"></ul>
     <input type="search" name="q" aria-label="Rename" hx-post="/rename" hx-trigger="keyup delay:500ms" hx-target="#out">
     <form hx-post="/preview" hx-target="#out"><textarea name="text" required></textarea><button>Preview</button></form>
     <p><label><input type="radio" name="skin" value="a" checked hx-post="/skin"> Plain</label>
     <label><input type="radio" name="skin" value="b" hx-post="/skin"> Dark</label></p>
     <span hx-get="/tip" hx-trigger="dblclick" hx-target="#out">Tip</span>
     <button hx-get="/slow" hx-target="#out">Clock</button>
     <div id="out"></div></main>`,
  );

const quietly = (act) => (asked) => {
  act(asked);
  return 'Nothing was changed.';
};

serve(
  {
    ...DOOR,
    'GET /': front,
    'GET /htmx.js': () => ({ type: 'text/javascript', body: HTMX }),
    'GET /rows': ({ data }) => data.crates.map(row).join(''),
    'DELETE /crates/{id}': ({ data, id }) => `<p>Removed for good:</p><p>${data.crates[id - 1].name}</p>`,
    'GET /crates/{id}/details': quietly(({ id }) => drop('crates', (one) => one.id === id)),
    'GET /crates/{id}/shred': ({ id }) =>
      `<div role="dialog">Shred it? <button hx-get="/crates/${id}/spare" hx-target="#out">No</button></div>`,
    'GET /crates/{id}/spare': ({ id }) => {
      toBin(id);
      return '<button hx-post="/undo" hx-target="#out">Undo</button>';
    },
    'POST /undo': quietly(() => drop('bin', () => true)),
    'POST /crates/{id}/unfold': quietly(({ id, data }) =>
      edit('crates', id, { flagged: !data.crates[id - 1].flagged }),
    ),
    'PUT /crates/{id}/zoom': quietly(({ id, form }) =>
      form.get('n') === '0' ? drop('crates', (one) => one.id === id) : edit('crates', id, { count: form.get('n') }),
    ),
    'POST /rename': ({ data, form }) =>
      data.memos.map(({ text }) => (text.includes(form.get('q')) ? `<p>${text}</p>` : '')).join(''),
    'POST /preview': quietly(({ form }) => add('memos', { text: form.get('text') })),
    'POST /skin': quietly(({ form }) => form.get('skin') === 'b' && drop('vouchers', () => true)),
    'GET /tip': quietly(() => change((data) => Object.assign(data, { motto: 'Tipped' }))),
    'GET /slow': () => {
      setTimeout(() => add('memos', { text: 'Tick' }), 3500);
      return 'It is late.';
    },
  },
  doorkeeper,
);
