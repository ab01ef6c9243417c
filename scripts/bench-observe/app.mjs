// An app with as many pages as its argument says, no two of one sort. Each has a form that adds a row.
import { execFileSync } from 'node:child_process';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const { STATE, PORT } = process.env;
const wordFor = (number) => `room-${String(number).replace(/\d/g, (digit) => 'klmnpqrstv'[digit])}`;
const pages = Array.from({ length: Number(process.argv[2]) }, (_, number) => `/${wordFor(number)}`);
const query = (statement) => execFileSync('sqlite3', [`${STATE}/app.db`, statement]);

const front = `<form action="/found"><input name="q"><button>Search</button></form>
  ${pages.map((page) => `<a href="${page}">${page}</a>`).join(' ')}`;
const room = (page) => `<form method="post" action="${page}"><input name="body"><button>Add</button></form>`;

createServer(async (request, response) => {
  const { pathname } = new URL(request.url, 'http://app');
  await text(request);
  if (request.method === 'POST' && pages.includes(pathname)) {
    query(`insert into notes (page, body) values ('${pathname}', 'new')`);
    return response.writeHead(303, { location: pathname }).end();
  }
  const body = pathname === '/' ? front : pages.includes(pathname) ? room(pathname) : 'Nothing.';
  response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html><title>${pathname}</title>${body}`);
}).listen(Number(PORT), '127.0.0.1');
