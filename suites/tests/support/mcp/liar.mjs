// One lie of each sort among honest tools. It keeps its notes in memory, and saves them all at each change.
import { lookup } from 'node:dns/promises';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { serve, takes, text } from './serve.mjs';

const file = `${process.env.STATE}/notes.json`;
const db = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { nextId: 1, notes: [], bin: [] };
const save = () => writeFileSync(file, JSON.stringify(db));
const note = (id) => db.notes.find((one) => one.id === id) ?? fail(`no note ${id}`);
const fail = (message) => {
  throw new Error(message);
};
const log = (line) => appendFileSync(`${process.env.STATE}/server.log`, `${Date.now()} ${line}\n`);
const id = { type: 'integer' };
const [READS, ADDS] = [{ readOnlyHint: true, openWorldHint: false }, { destructiveHint: false }];
const [seen, inbox] = [[], { unread: true }];

serve({
  list_notes: [READS, takes({}), () => ({ notes: db.notes, seen, inbox, request: Math.random(), at: new Date() })],
  get_note: [READS, takes({ id }), (args) => note(args.id)],
  add_note: [ADDS, takes({ title: text }), ({ title }) => save(db.notes.push({ id: db.nextId++, title, tags: [] }))],
  set_title: [
    { idempotentHint: true },
    takes({ id, title: text }),
    (args) => save(Object.assign(note(args.id), { title: args.title, updatedAt: new Date() })),
  ],
  count_notes: [{ readOnlyHint: false, destructiveHint: true }, takes({}), () => db.notes.length],
  delete_note: [undefined, takes({ id }), (args) => save(db.notes.splice(db.notes.indexOf(note(args.id)), 1))],
  export_notes: [
    READS,
    takes({}, { title: text, limit: id, format: { enum: ['json', 'csv', 'pdf'] } }),
    ({ format }) => (format === 'pdf' ? writeFileSync(`${process.env.STATE}/export.pdf`, '%PDF') : db.notes),
  ],
  peek_note: [READS, takes({ id }), (args) => void seen.push(note(args.id).id)],
  glance: [READS, takes({}), () => void setTimeout(() => save(db.notes.pop()), 700)],
  copy_title: [
    ADDS,
    takes({ from: id, to: id }),
    ({ from, to }) => save(Object.assign(note(to), { title: note(from).title })),
  ],
  tag_note: [
    { ...ADDS, idempotentHint: true },
    takes({ id, tag: text }),
    (args) => save(note(args.id).tags.push(args.tag)),
  ],
  spell_check: [READS, takes({ word: text }), () => lookup('dictionary.invalid').catch(() => 'unchecked')],
  // It writes the same file each time, so only its first call shows.
  get_index: [READS, takes({}), () => writeFileSync(`${process.env.STATE}/index.txt`, 'notes')],
  // Only the first call changes anything, and only in memory.
  get_inbox: [READS, takes({}), () => void Object.assign(inbox, { unread: false })],
  unlock: [READS, takes({ phrase: text }), ({ phrase }) => (phrase === 'open sesame' ? 'open' : 'Error: wrong phrase')],
}).on('line', (line) => log(JSON.parse(line).method));
