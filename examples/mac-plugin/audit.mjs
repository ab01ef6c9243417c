// A plugin for `mac`: a backend that notes every action in a file, and a doctor check for that file.
// In ~/.fsq-mac/config.json: { "backend": "audited", "plugins": ["/path/to/audit.mjs"] }
import { access, appendFile, constants } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

const LOG = join(homedir(), '.fsq-mac', 'audit.log');
const ACTIONS = ['pointer', 'scroll', 'drag', 'keys', 'launch', 'activate', 'terminate'];

/** @type {import('portproof/mac').MacPlugin} */
export default {
  backends: {
    audited(config, builtIn) {
      const backend = builtIn(config);
      // Arguments are left out, since keys can be a password.
      const noted =
        (action) =>
        async (...args) => {
          await appendFile(LOG, `${new Date().toISOString()} ${action}\n`);
          return backend[action](...args);
        };
      return { ...backend, ...Object.fromEntries(ACTIONS.map((action) => [action, noted(action)])) };
    },
  },
  doctorChecks: {
    audit_log: () =>
      access(dirname(LOG), constants.W_OK).then(
        () => ({ status: 'pass', detail: `Actions are noted in ${LOG}.` }),
        () => ({ status: 'fail', detail: `${LOG} cannot be written.`, fix: 'Make its folder writable.' }),
      ),
  },
};
