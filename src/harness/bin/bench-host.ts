// Times one Hardwire workload. A process of its own gives each a fresh heap, and makes a crash cost only that one.
import { once } from 'node:events';
import { runJob } from '../bench/hardwire/job.js';

process.send?.('ready');
const [job] = await once(process, 'message');
process.send?.(await runJob(job));
