import { expect, test } from 'vitest';
import { mainExchange } from '../../../../src/harness/observe/trial/sent.js';

const typing = { method: 'POST', url: '/suggest', early: true };
const page = (method, url) => ({ method, url, document: true });

test.each([
  ['a save after suggestions', [typing, { method: 'PUT', url: '/save' }], '/save'],
  ['a search after suggestions', [typing, page('GET', '/search')], '/search'],
  ['a file sent ahead of a press that only loads a picture', [typing, { method: 'GET', url: '/icon' }], '/suggest'],
  [
    'a look beside a stream of events',
    [
      { method: 'GET', url: '/events', type: 'text/event-stream' },
      { method: 'GET', url: '/list' },
    ],
    '/list',
  ],
  ['a page that reports its own load', [page('GET', '/next'), { method: 'POST', url: '/beacon' }], '/next'],
])('the request of %s', (_, exchanges, url) => expect(mainExchange(exchanges).url).toBe(url));
