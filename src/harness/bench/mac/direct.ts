import { type DirectCall, filled } from './workload.js';

const HANDLE = 'element-6066-11e4-a52e-4f735466cecf';

type Commands = Record<string, (...args: unknown[]) => Promise<unknown>>;

/** Runs calls in order, and gives their results. `{element}` in an argument is the element last found. */
export type Script = (calls: DirectCall[]) => Promise<unknown[]>;

/** Joins a session that is already open, since the agent holds only one, and a second would end it. */
export async function attachScript(appiumUrl: string, sessionId: string, timeoutMs: number): Promise<Script> {
  const { attach } = await import('webdriverio');
  const url = new URL(appiumUrl);
  const options = {
    protocol: 'http',
    hostname: url.hostname,
    port: Number(url.port),
    path: '/',
    logLevel: 'silent',
    connectionRetryCount: 0,
    connectionRetryTimeout: timeoutMs,
  } as const;
  const capabilities = { platformName: 'mac', 'appium:automationName': 'Mac2' };
  const driver = (await attach({ ...options, options, sessionId, capabilities })) as unknown as Commands;
  return async (calls) => {
    const results: unknown[] = [];
    let element: unknown;
    for (const [command, ...args] of calls) {
      if (typeof driver[command] !== 'function') throw new Error(`webdriverio has no command ${command}`);
      const result = await driver[command](...filled(args, { element }));
      if (command === 'findElement') element = Object(result)[HANDLE];
      results.push(result);
    }
    return results;
  };
}
