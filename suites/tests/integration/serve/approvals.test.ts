import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import fc from 'fast-check';
import { afterAll, expect, it, vi } from 'vitest';
import { openTools, verifyTrace } from '../../../../src/hardwire/index.js';
import { APPROVAL_MS } from '../../../../src/hardwire/serve/approval.js';
import { createPanelServer } from '../../../../src/hardwire/serve/mcp.js';
import { COOKIES, startGarden } from '../../support/garden.js';

const app = await startGarden(4);
const { panel, bindings, names } = app.reviewedDraft();
afterAll(app.close);

/** A client on the 2026 protocol that answers by hand, and so can cheat. */
async function connect(traces) {
  const tools = await openTools({
    panel,
    bindings,
    origin: app.origin,
    cookies: COOKIES,
    timeoutMs: 400,
    onTrace: (trace) => traces.push(trace),
  });
  const [up, down] = [new PassThrough(), new PassThrough()];
  serveStdio(() => createPanelServer(tools, { userIsOwner: true }), { transport: new StdioServerTransport(up, down) });
  const client = new Client(
    { name: 'test', version: '1' },
    { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: { pin: '2026-07-28' } } },
  );
  await client.connect(new StdioServerTransport(down, up));
  return {
    send: (call, more = {}) =>
      client.request({ method: 'tools/call', params: { ...call, ...more } }, { allowInputRequired: true }),
    close: () => client.close().then(tools.close),
  };
}

const answerOf = (action) => ({ approval: { action, ...(action === 'accept' && { content: {} }) } });
const callOf = (verb, id, mark) => ({ name: names[verb], arguments: verb === 'save' ? { id, name: mark } : { id } });
const wireOf = ({ arguments: { id, name } }) => (name ? `/plots/${id} ${name}` : `/plots/${id}/delete null`);

const ticket = fc.nat(5);
const record = fc.constantFrom('1', '2', '3', '4', '9');
const verb = fc.constantFrom('save', 'save', 'remove');
const move = fc.oneof(
  { weight: 5, arbitrary: fc.record({ is: fc.constant('ask'), verb, record }) },
  {
    weight: 6,
    arbitrary: fc.record({
      is: fc.constant('answer'),
      ticket,
      action: fc.constantFrom('accept', 'accept', 'accept', 'decline', 'cancel'),
      copies: fc.constantFrom(1, 1, 3),
    }),
  },
  fc.record({ is: fc.constant('swap'), ticket, verb, record }),
  fc.record({ is: fc.constant('forge'), verb, record, how: fc.constantFrom('absent', 'made up', 'edited'), ticket }),
  {
    weight: 2,
    arbitrary: fc.record({
      is: fc.constant('fault'),
      fault: fc.constantFrom('lost before', 'lost after', 'late', 'signed out', '307', '503'),
    }),
  },
  fc.record({ is: fc.constantFrom('expire', 'wait') }),
);

const FAULTS = {
  'lost before': () => ({ drop: true }),
  'lost after': (answer) => answer() && { drop: true },
  late: (answer) => sleep(450, answer()),
  'signed out': () => ({ to: '/login' }),
  307: () => ({ status: 307, to: '/plots/1/delete' }),
  503: (answer) => answer() && { status: 503 },
};

it('sends no guarded request without its own approval, none twice, and none to another record', async () => {
  const seen = { sent: 0, unknown: 0, cheated: 0 };
  const run = async (moves) => {
    app.reset();
    const [traces, faults, running] = [[], [], []];
    app.intercept = (request, answer) =>
      request.method === 'POST' && faults.length > 0 ? FAULTS[faults.shift()](answer) : answer();
    const { send, close } = await connect(traces);
    // The model: each question is good for its own call, once, until it expires.
    const [tickets, approved] = [[], []];
    let calls = 0;
    const refused = async (reply) => {
      seen.cheated++;
      expect((await reply).isError).toBe(true);
    };
    const ask = async (call, more) => {
      calls++;
      const { requestState } = await send(call, more);
      expect(requestState).toBeTypeOf('string');
      tickets.push({ call, requestState, open: true });
    };
    const answer = (held, call, action) => {
      const { open, requestState } = held;
      const own = open && JSON.stringify(call) === JSON.stringify(held.call);
      held.open = false;
      calls += own ? 0 : 1;
      const reply = send(call, { requestState, inputResponses: answerOf(action) });
      if (own && action === 'accept') approved.push({ call, reply });
      return own && action === 'accept' ? reply : refused(reply);
    };

    for (const [at, move] of moves.entries()) {
      const held = tickets.at(-1 - (move.ticket % tickets.length));
      const call = move.verb && callOf(move.verb, move.record, `name ${at}`);
      if (move.is === 'ask') await ask(call);
      if (move.is === 'fault') faults.push(move.fault);
      if (move.is === 'wait') await Promise.all(running);
      if (move.is === 'answer' && held)
        for (let copy = 0; copy < move.copies; copy++) running.push(answer(held, held.call, move.action));
      if (move.is === 'swap' && held) running.push(answer(held, call, 'accept'));
      if (move.is === 'forge' && move.how === 'absent') await ask(call, { inputResponses: answerOf('accept') });
      else if (move.is === 'forge') {
        const requestState =
          move.how === 'edited' && held ? held.requestState.replace('v1.ey', 'v1.eY') : 'v1.e30.AAAA';
        running.push(answer({ requestState, open: false }, held?.call ?? call, 'accept'));
      }
      if (move.is === 'expire') {
        await Promise.all(running);
        vi.setSystemTime(Date.now() + APPROVAL_MS + 2000);
        for (const one of tickets) Object.assign(one, { open: false });
      }
    }
    await Promise.all(running);
    await close();

    const sent = app.posts().map(({ url, body }) => `${url} ${body.get('name')}`);
    const replies = await Promise.all(
      approved.map(async ({ call, reply }) => ({ wire: wireOf(call), text: (await reply).content[0].text })),
    );
    // A late reply on a busy machine may be counted as lost, so only the calls that say so are sure to have been sent.
    const maybe = replies.filter(({ text }) => !text.includes('Nothing was sent')).map(({ wire }) => wire);
    const surely = replies.filter(({ text }) => !/Nothing was sent|no reply came/.test(text)).map(({ wire }) => wire);
    const count = (list, wire) => list.filter((one) => one === wire).length;
    for (const wire of new Set([...sent, ...surely])) {
      expect(count(sent, wire), wire).toBeLessThanOrEqual(count(maybe, wire));
      expect(count(sent, wire), wire).toBeGreaterThanOrEqual(count(surely, wire));
    }
    expect(traces).toHaveLength(calls);
    expect(traces.every((trace) => verifyTrace(trace, { panel }))).toBe(true);
    seen.sent += sent.length;
    seen.unknown += traces.filter(({ outcome }) => outcome.status === 'unknown').length;
  };

  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
  await fc
    .assert(fc.asyncProperty(fc.array(move, { minLength: 8, maxLength: 24 }), run), { seed: 14, numRuns: 60 })
    .finally(vi.useRealTimers);
  // The runs must have reached what they are about.
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
});
