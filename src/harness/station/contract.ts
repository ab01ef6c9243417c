export type Safety = 'SAFE' | 'GUARDED' | 'DANGEROUS';

/** The commands of the contract. The suite keeps its own list, since it trusts no subject's. */
// biome-ignore format: grouped by domain
const BY_SAFETY: Record<Safety, string[]> = {
  SAFE: [
    'session.start', 'session.get', 'session.list', 'session.end',
    'app.current', 'app.list',
    'window.current', 'window.list',
    'element.inspect', 'element.find',
    'assert.visible', 'assert.enabled', 'assert.text', 'assert.value', 'assert.app-running', 'assert.app-frontmost',
    'capture.screenshot', 'capture.ui-tree',
    'wait.element', 'wait.window', 'wait.app',
    'trace.start', 'trace.stop', 'trace.status', 'trace.viewer', 'trace.codegen',
    'doctor', 'doctor.permissions', 'doctor.backend', 'doctor.plugins',
  ],
  GUARDED: [
    'app.launch', 'app.activate',
    'window.focus',
    'element.click', 'element.right-click', 'element.double-click', 'element.hover', 'element.type', 'element.scroll', 'element.drag',
    'input.key', 'input.hotkey', 'input.text', 'input.click-at',
    'menu.click',
    'trace.replay',
  ],
  DANGEROUS: ['app.terminate'],
};

/** Ours alone, and all SAFE. */
export const ADDITIONS = ['assert.absent', 'assert.count', 'menu.list'];

export const COMMANDS: ReadonlyMap<string, Safety> = new Map([
  ...Object.entries(BY_SAFETY).flatMap(([safety, names]) => names.map((name) => [name, safety as Safety] as const)),
  ...ADDITIONS.map((name) => [name, 'SAFE'] as const),
]);

/** Commands that the agent alone cannot serve, or that fsq-mac hands to `osascript`. */
const ON_HOST = /^(app\.|window\.|menu\.|assert\.app-|wait\.(app|window)|doctor(\.permissions)?$)/;

/** The command that an argument list names, such as `element.click`, whatever global flags come first. */
export function commandOf(args: readonly string[]): string | undefined {
  return args.flatMap((word, index) => [`${word}.${args[index + 1]}`, word]).find((name) => COMMANDS.has(name));
}

/** What the envelope's `command` must be. */
export function reportedName(command: string): string {
  return command.replace(/^doctor\.(permissions|backend)$/, 'doctor');
}

export function usesHost(command: string): boolean {
  return ON_HOST.test(command);
}
