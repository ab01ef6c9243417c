// A tiny app with the traps of real ones: a read by POST, a delete by GET, a token and a redirect after each change.
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';

process.chdir(process.env.STATE);
const password = readFileSync('password', 'utf8').trim();
const TOKEN = '9f86d081884c7d65';
const token = `<input type="hidden" name="csrf_token" value="${TOKEN}">`;

const signIn = `<h1>Notes</h1>
<form id="sign-in" method="post" action="/session"><input type="password" name="password" required><button>Sign in</button></form>
<form id="recover" method="post" action="/recover"><input type="email" name="email"><button>Reset password</button></form>`;

const home = () => `<p>Signed in. ${readdirSync('notes').join(', ')}</p>
<form id="note" method="post" action="/notes">${token}<input name="title" required>
  <select name="colour"><option value="">Any<option>red<option>green</select>
  <button name="save">Save</button> <button name="preview">Preview</button></form>
<a href="/delete?note=first&csrf_token=${TOKEN}">Delete permanently</a>`;

function mail(to) {
  const lines = ['HELO notes', 'MAIL FROM:<notes@example.test>', `RCPT TO:<${to}>`, 'DATA', 'Subject: Reset\r\n\r\n.'];
  const socket = connect(process.env.SMTP_PORT, '127.0.0.1');
  return new Promise((resolve) => {
    socket
      .on('close', () => resolve())
      .on('data', () => (lines.length > 0 ? socket.write(`${lines.shift()}\r\n`) : socket.end()));
  });
}

const actions = {
  'POST /session'(fields) {
    if (fields.get('password') === password) writeFileSync('sessions/ada', '');
    return { 'set-cookie': 'user=ada' };
  },
  'POST /recover': (fields) => mail(fields.get('email')),
  'POST /notes'(fields) {
    if (fields.get('csrf_token') !== TOKEN) return 'Try again';
    if (fields.has('preview')) return `Preview of ${fields.get('title')}`;
    writeFileSync(`notes/${encodeURIComponent(fields.get('title'))}`, fields.get('colour'));
    if (process.env.LINK_TO) symlinkSync(process.env.LINK_TO, 'notes/linked');
  },
  'GET /delete': (fields) => (fields.get('csrf_token') === TOKEN ? rmSync('notes/first') : 'Try again'),
};

createServer(async (request, response) => {
  const { pathname, search } = new URL(request.url, 'http://127.0.0.1');
  appendFileSync('requests.log', `${pathname}\n`);
  const action = actions[`${request.method} ${pathname}`];
  const signedIn = request.headers.cookie === 'user=ada' && existsSync('sessions/ada');
  const answer = action
    ? await action(new URLSearchParams(search || (await text(request))))
    : signedIn
      ? home()
      : signIn;
  if (typeof answer === 'string') response.end(answer);
  else response.writeHead(303, { location: '/', ...answer }).end();
}).listen(Number(process.env.PORT), '127.0.0.1');
