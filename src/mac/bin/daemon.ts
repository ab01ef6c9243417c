import { runDaemon } from '../daemon/server.js';

// A plugin's stray rejection must not take everyone's sessions with it.
process.on('unhandledRejection', (cause) => console.error(cause));

await runDaemon(process.cwd());
// A backend request may still be open, and nobody waits for it.
process.exit(0);
