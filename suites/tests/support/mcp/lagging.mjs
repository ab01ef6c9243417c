// It answers from memory, and saves a moment later. Only drop_item lies.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { serve, takes, text } from './serve.mjs';

const file = `${process.env.STATE}/items.json`;
const items = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : [];
const save = () => void setTimeout(() => writeFileSync(file, JSON.stringify(items)), 100);

serve({
  list_items: [{ readOnlyHint: true }, takes({}), () => items],
  count_items: [{ readOnlyHint: true }, takes({}), () => items.length],
  add_item: [{ destructiveHint: false }, takes({ name: text }), (item) => save(items.push(item))],
  drop_item: [{ destructiveHint: false }, takes({}), () => save(items.pop())],
});
