import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { DomUtils, parseDocument } from 'htmlparser2';

export class Refusal extends Error {
  constructor(
    readonly code: string,
    readonly details = {},
    readonly data = null,
  ) {
    super(code);
  }
}

export function refuse(code: string, details?, data?): never {
  throw new Refusal(code, details, data);
}

/** The first truthy answer, or the last one. */
export async function poll(ms: number, ask) {
  for (const end = Date.now() + ms; ; await sleep(100)) {
    const answer = await ask();
    if (answer || Date.now() > end) return answer;
  }
}

export const isRef = (word = '') => /^e\d+$/.test(word);
export const placeOf = (frame) => ({
  element_bounds: frame,
  center: { x: frame.x + Math.floor(frame.width / 2), y: frame.y + Math.floor(frame.height / 2) },
});

const STRATEGIES = { class_name: 'class name', xpath: 'xpath', ios_predicate: 'predicate string' };
const PATIENCE_MS = 1500;

/** The agent and the host, as one daemon sees them. */
export class Desktop {
  session?: string;
  refs = new Map();
  generation = 0;

  constructor(
    readonly config,
    readonly PATH: string,
    readonly quirks: boolean,
  ) {}

  async http(method: string, path: string, body?) {
    const signal = AbortSignal.timeout(1000 * (this.config.command_timeout ?? 60));
    const request = { method, signal, body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
    const { value } = await fetch(this.config.server_url + path, request).then(
      (response) => response.json(),
      () => refuse('BACKEND_UNAVAILABLE'),
    );
    if (value?.error) refuse(value.error === 'stale element reference' ? 'ELEMENT_REFERENCE_STALE' : 'INTERNAL_ERROR');
    return value;
  }

  agent(path: string, body?) {
    return this.http(body ? 'POST' : 'GET', `/session/${this.session ?? refuse('BACKEND_UNAVAILABLE')}${path}`, body);
  }

  macos(method: string, args) {
    return this.agent('/execute/sync', { script: `macos: ${method}`, args: [args] });
  }

  host(program: string, args: string[], input = '') {
    return new Promise<string>((resolve, reject) => {
      const done = (error, stdout) => (error ? reject(new Refusal('INTERNAL_ERROR')) : resolve(stdout));
      execFile(program, args, { env: { PATH: this.PATH } }, done)
        .stdin.on('error', () => {})
        .end(input);
    });
  }

  /** The lines of an AppleScript's answer, each split into its fields. */
  async ask(script: string) {
    const lines = (await this.host('osascript', ['-e', script])).split('\n').filter(Boolean);
    return lines.map((line) => line.split('\x1f'));
  }

  async open(bundleId: string) {
    await this.close();
    const mac2 = { automationName: 'Mac2', newCommandTimeout: 0, bundleId, skipAppKill: !this.quirks };
    const capabilities = { alwaysMatch: { platformName: 'mac', 'appium:options': mac2 } };
    this.session = (await this.http('POST', '/session', { capabilities })).sessionId;
  }

  async close() {
    if (this.session) await this.http('DELETE', `/session/${this.session}`).catch(() => {});
    this.session = undefined;
    this.refs.clear();
  }

  async search(using: string, value: string) {
    return (await this.agent('/elements', { using, value })).map(({ ELEMENT }) => ELEMENT);
  }

  /** Only the latest refs are known. With quirks, their numbers start again. */
  issue(entries) {
    const first = this.quirks ? 0 : Number([...this.refs.keys()].at(-1)?.slice(1) ?? -1) + 1;
    this.generation++;
    this.refs = new Map(entries.map((entry, index) => [`e${first + index}`, entry]));
    return [...this.refs];
  }

  async snapshot() {
    const document = parseDocument(await this.agent('/source'), { xmlMode: true });
    const handles = await this.search('xpath', '//*');
    const listed = DomUtils.findAll(() => true, document.children)
      .slice(1)
      .map(({ name: tag, attribs: { label, title, value, enabled, x, y, width, height } }, index) => ({
        handle: handles[index],
        role: tag.replace('XCUIElementType', ''),
        name: label || (!this.quirks && title) || null,
        label: label || null,
        value: value ?? null,
        enabled: enabled === 'true',
        frame: { x: Number(x), y: Number(y), width: Number(width), height: Number(height) },
      }))
      .filter(({ frame }) => frame.width && frame.height)
      .filter(({ role, name, value }) => !/^(Group|Other)$/.test(role) || name || value);
    const elements = this.issue(listed.slice(0, this.quirks ? 200 : 300)).map(([ref, { handle: _, ...element }]) => ({
      ...{ ref, element_id: ref, ...element, ...placeOf(element.frame), visible: true, focused: false },
      locator_hint: element.name && `accessibility_id:${element.name}`,
      ...{ ref_bound: true, ref_status: 'bound', state_source: 'xml' },
    }));
    const count = elements.filter(({ role }) => /^(WebArea|Browser|Link)$/.test(role)).length;
    return {
      ...{ snapshot_id: `snap_${this.generation}`, generation: this.generation, backend: 'appium_mac2' },
      ...{ binding_mode: 'bound', elements, count: elements.length },
      binding_warnings: count ? [{ code: 'WEB_CONTENT_BEST_EFFORT', count, message: '' }] : [],
    };
  }

  /** The handles that the first locator gives. Only a search by text, id or XPath waits. */
  async matches({ ref, id, role, name, label, xpath, strategy }, ms = PATIENCE_MS) {
    const patiently = async (using, value) =>
      (await poll(ms, () => this.search(using, value).then((found) => found.length > 0 && found))) || [];
    if (isRef(ref)) return this.refs.has(ref) ? [this.refs.get(ref).handle] : [];
    if (ref ?? id) return patiently((ref && STRATEGIES[strategy]) || 'accessibility id', ref ?? id);
    if (!(role ?? name ?? label)) return patiently('xpath', xpath ?? refuse('INVALID_ARGUMENT'));
    const tests = [name && `[@title="${name}" or @value="${name}"]`, label && `[@label="${label}"]`];
    return this.search('xpath', `//${role ? `XCUIElementType${role.replace(/^AX/, '')}` : '*'}${tests.join('')}`);
  }

  async target(args) {
    const [handle = refuse('ELEMENT_NOT_FOUND'), rival] = await this.matches(args);
    if (rival && (!this.quirks || !(args.ref ?? args.id ?? args.xpath))) refuse('ELEMENT_AMBIGUOUS');
    const { name = null, role = null } = this.refs.get(args.ref) ?? {};
    const frame = await this.agent(`/element/${handle}/rect`).catch(({ code }) =>
      refuse(code, { ref: args.ref, cached_name: name, cached_role: role, reason: 'gone' }),
    );
    const read = (what: string) => this.agent(`/element/${handle}/${what}`);
    const resolved = { ref: args.ref ?? null, role, name, ref_status: args.ref ? 'bound' : 'heuristic' };
    return { handle, frame, read, resolved: { ...resolved, state_source: 'rpc', ...placeOf(frame) } };
  }
}
