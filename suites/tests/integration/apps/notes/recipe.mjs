import { join } from 'node:path';

export default {
  packages: {},
  needs: [process.execPath],
  seed: 'cd "$STATE" && mkdir notes sessions && echo red >notes/first && echo "$PASSWORD" >password',
  start: `node '${join(import.meta.dirname, 'server.mjs')}'`,
  signIn: '/?password=$PASSWORD',
  signedIn: { path: '/', shows: 'Signed in' },
};
