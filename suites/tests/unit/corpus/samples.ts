import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { panel, port, takes, text } from '../score/panels.js';

/** Writes files, objects as JSON, into a folder that goes when the test ends. */
export function folderWith(files) {
  const root = mkdtempSync(join(tmpdir(), 'portproof-corpus-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(
      join(root, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return root;
}

export const note = (kind = 'write', endpoint = '/note') =>
  panel([port('note', kind, endpoint, takes({ body: text }))]);

/** A fixture whose truth is `note()`, and whose page tells the parrot adapter what to reply. */
export const fixture = (id, reply = { result: { panel: note() } }) => ({
  [`${id}/page.html`]: `<form action="/note" method="post"><input name="body"></form>${id}<!--${JSON.stringify(reply)}-->`,
  [`${id}/expected.json`]: note(),
});

export const labelledLine = (id, forms, html = '') =>
  JSON.stringify({ id, url: `http://www.${id}.com/a`, html, forms });
