import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { invalid, MacError } from '../contract/error.js';
import { saveFile } from '../desktop/files.js';
import { GENERATED, generateScript } from '../trace/codegen.js';
import { loadTrace } from '../trace/manifest.js';
import { Recording } from '../trace/recording.js';
import { replay } from '../trace/replay.js';
import { renderViewer } from '../trace/viewer.js';
import { type Command, command } from './definition.js';

const TRACE = {
  path: {
    type: 'string',
    positional: true,
    required: true,
    nonEmpty: true,
    metavar: 'PATH',
    description: "A trace's folder or its trace.json.",
  },
} as const;

function defaultFolder(cwd: string): string {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  const first = join(cwd, 'artifacts', 'traces', `trace-${stamp}`);
  let folder = first;
  for (let copy = 2; existsSync(folder); copy++) folder = `${first}-${copy}`;
  return folder;
}

export const TRACE_COMMANDS: Command[] = [
  command({
    name: 'trace.start',
    safety: 'SAFE',
    writes: true,
    summary: 'Start recording commands, with images and trees.',
    params: {
      path: {
        type: 'string',
        positional: true,
        output: true,
        nonEmpty: true,
        metavar: 'DIR',
        description: 'Default: artifacts/traces/trace-YYYYMMDD-HHMMSS.',
      },
    },
    returns: 'path, trace_id, active',
    async inDaemon({ engine, caller, deadline, turn }, { path, session }) {
      const { config } = await engine.setup(deadline);
      await turn.take();
      if (engine.recording) {
        throw invalid(`A trace is being recorded in ${engine.recording.folder}.`).with({ next: 'mac trace stop' });
      }
      const hasSession = session !== undefined || engine.sessions.all.length > 0;
      const app = hasSession ? engine.sessions.get(session).app : undefined;
      const folder = path === undefined ? defaultFolder(caller.cwd) : resolve(caller.cwd, path);
      engine.recording = new Recording(folder, config.backend, app);
      return { path: folder, trace_id: engine.recording.id, active: true };
    },
  }),
  command({
    name: 'trace.stop',
    safety: 'SAFE',
    writes: true,
    summary: 'Stop recording.',
    params: {},
    returns: 'active; trace_id, path if one was running',
    async inDaemon({ engine, turn }) {
      await turn.take();
      const { recording } = engine;
      engine.recording = undefined;
      recording?.stop();
      if (recording?.fault)
        throw new MacError('INTERNAL_ERROR', `The trace stopped, but is incomplete: ${recording.fault}`);
      return { active: false, trace_id: recording?.id, path: recording?.folder };
    },
  }),
  command({
    name: 'trace.status',
    safety: 'SAFE',
    summary: 'Show whether a trace is being recorded.',
    params: {},
    returns: 'active; trace_id, path, status, steps if true',
    inDaemon: async ({ engine: { recording } }) =>
      recording
        ? { active: true, trace_id: recording.id, path: recording.folder, status: 'recording', steps: recording.steps }
        : { active: false },
  }),
  command({
    name: 'trace.replay',
    safety: 'GUARDED',
    summary: "Run a trace's steps in the session, up to the first failure.",
    params: { ...TRACE, skip_failed: { type: 'boolean', description: 'Go on past steps that failed when recorded.' } },
    returns: 'ok, completed_steps, trace_id; on failure: completed_steps, trace_id, failing_step',
    async inDaemon(context, args) {
      return replay(await loadTrace(resolve(context.caller.cwd, args.path)), context, args);
    },
  }),
  command({
    name: 'trace.viewer',
    safety: 'SAFE',
    writes: true,
    summary: "Write an HTML page with each step's images and tree diff.",
    params: TRACE,
    returns: 'path',
    async inDaemon({ engine, caller }, { path }) {
      const trace = await loadTrace(resolve(caller.cwd, path));
      const page = join(caller.confined ? engine.folder : trace.folder, 'viewer', 'index.html');
      await saveFile(page, renderViewer(trace, page));
      return { path: page };
    },
  }),
  command({
    name: 'trace.codegen',
    safety: 'SAFE',
    summary: 'Turn a trace into a bash script.',
    params: {
      ...TRACE,
      output: {
        type: 'string',
        short: 'o',
        output: true,
        metavar: 'FILE',
        description: 'Write it to this file. Only a generated script is replaced.',
      },
    },
    returns: 'script, or path with --output. The command line prints plain text in place of the envelope',
    plain: ({ script, path }) => (typeof script === 'string' ? script : `Script written to ${path}\n`),
    async inDaemon({ engine, caller }, { path, output }) {
      const script = generateScript(await loadTrace(resolve(caller.cwd, path)), engine.find);
      if (output === undefined) return { script };
      await saveFile(resolve(caller.cwd, output), script, { mode: 0o755, kind: GENERATED });
      return { path: output };
    },
  }),
];
