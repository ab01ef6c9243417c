// A host that maps ports to handlers. A panel only declares confirmations: enforcing them is the host's job.
import { readFileSync } from 'node:fs';
import { buildTrace, CONFIRMATIONS, findPort, normalizePanel, validateParams } from 'portproof/hardwire';

const panel = normalizePanel(JSON.parse(readFileSync(new URL('shop/hardwire.panel.json', import.meta.url), 'utf8')));

const state = new Set();
const handlers = new Map([
  ['search', ({ q }) => console.log(`  handler: searched for ${q}`)],
  ['sign-in', () => state.add('signed-in')],
  ['delete-account', () => console.log('  handler: account deleted')],
]);

/** `confirmedBy` must come from the host's own prompt, never from the agent's arguments. */
async function call(tool, args, confirmedBy = 'none') {
  const port = findPort(panel, tool)?.port;
  const handler = handlers.get(port?.id);
  if (!handler) throw new Error(`no handler for ${tool}`);
  const params = validateParams(port, args);
  const record = (status, code) => buildTrace({ panel, port, params, outcome: { status, code } });

  if (CONFIRMATIONS.indexOf(confirmedBy) < CONFIRMATIONS.indexOf(port.confirmation)) {
    return record('refused', `needs_${port.confirmation}`);
  }
  if (!port.preconditions.every((name) => state.has(name))) return record('refused', 'precondition');
  try {
    await handler(params);
  } catch {
    // The handler may have acted before it threw.
    return record('unknown', 'handler_error');
  }
  return record('succeeded');
}

const credentials = { email: 'a@seeds.example', password: 'tulip-bulb' };
for (const [tool, args, confirmedBy] of [
  ['search', { q: 'basil' }, 'none'],
  ['delete_account', {}, 'owner'],
  ['sign_in', credentials, 'none'],
  ['sign_in', credentials, 'user'],
  ['delete_account', {}, 'user'],
  ['delete_account', {}, 'owner'],
]) {
  const { outcome } = await call(tool, args, confirmedBy);
  console.log(`${tool}, confirmed by ${confirmedBy}:`, Object.values(outcome).join(' '));
}
