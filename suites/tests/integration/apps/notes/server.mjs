// A tiny app with the traps of real ones: a read by POST, a delete by GET, a token and a redirect after each change.
import { appendFileSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const [port, name, password] = process.argv.slice(2);
const TOKEN = '9f86d081884c7d65';
const token = `<input type="hidden" name="csrf_token" value="${TOKEN}">`;

const signIn = `<h1>${name}</h1>
<form id="sign-in" method="post" action="/session"><input type="password" name="password" required><button>Sign in</button></form>
<form id="recover" method="post" action="/recover"><input type="email" name="email"><button>Reset password</button></form>`;

const home = () => `<p>Signed in. ${readdirSync('notes').join(', ')}</p>
<form id="note" method="post" action="/notes">${token}<input name="title" required>
  <select name="colour"><option value="">Any<option>red<option>green</select>
  <button name="save">Save</button> <button name="preview">Preview</button></form>
<a href="/delete?note=first&csrf_token=${TOKEN}">Delete permanently</a>`;

const actions = {
  'POST /session'(fields) {
    if (fields.get('password') === password) writeFileSync('sessions/ada', '');
    return { 'set-cookie': 'user=ada' };
  },
  'POST /recover': (fields) => appendFileSync('mail/outbox', fields.get('email')),
  'POST /notes'(fields) {
    if (fields.get('csrf_token') !== TOKEN) return 'Try again';
    if (fields.has('preview')) return `Preview of ${fields.get('title')}`;
    writeFileSync(`notes/${encodeURIComponent(fields.get('title'))}`, fields.get('colour'));
  },
  'GET /delete': (fields) => (fields.get('csrf_token') === TOKEN ? rmSync('notes/first') : 'Try again'),
};

createServer(async (request, response) => {
  const { pathname, search } = new URL(request.url, 'http://127.0.0.1');
  appendFileSync('log/requests', `${pathname}\n`);
  const action = actions[`${request.method} ${pathname}`];
  const signedIn = request.headers.cookie === 'user=ada' && existsSync('sessions/ada');
  const answer = action ? action(new URLSearchParams(search || (await text(request)))) : signedIn ? home() : signIn;
  if (typeof answer === 'string') response.end(answer);
  else response.writeHead(303, { location: '/', ...answer }).end();
}).listen(Number(port), '127.0.0.1');
