import { setFlagsFromString } from 'node:v8';
import { runDaemon } from '../daemon/server.js';

// Each request leaves garbage that only a full collection frees. By default V8 lets the heap quadruple before one.
setFlagsFromString('--heap-growing-percent=30');
// A plugin's stray rejection must not take everyone's sessions with it.
process.on('unhandledRejection', (cause) => console.error(cause));

await runDaemon(process.cwd());
// A backend request may still be open, and nobody waits for it.
process.exit(0);
