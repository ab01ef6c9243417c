import { type Command, command } from './definition.js';

export const SESSION_COMMANDS: Command[] = [
  command({
    name: 'session.start',
    safety: 'SAFE',
    writes: true,
    summary: 'Start a session and make it the active one.',
    params: {},
    returns: 'STATE',
    async inDaemon({ engine, deadline }) {
      const { config } = await engine.setup(deadline);
      return (await engine.sessions.start(config.backend, config.server_url)).state();
    },
  }),
  command({
    name: 'session.get',
    safety: 'SAFE',
    summary: "Show a session's state.",
    params: {},
    returns: 'STATE',
    inDaemon: async ({ engine }, args) => engine.sessions.get(args.session).state(),
  }),
  command({
    name: 'session.list',
    safety: 'SAFE',
    summary: 'List the sessions.',
    params: {},
    returns: 'sessions: [STATE]',
    async inDaemon({ engine, deadline }) {
      await engine.setup(deadline);
      return { sessions: engine.sessions.all.map((session) => session.state()) };
    },
  }),
  command({
    name: 'session.end',
    safety: 'SAFE',
    writes: true,
    summary: 'End a session. Its app keeps running.',
    params: {},
    returns: 'ended',
    async inDaemon({ engine }, args) {
      const session = engine.sessions.get(args.session);
      await engine.sessions.end(session);
      return { ended: session.id };
    },
  }),
];
