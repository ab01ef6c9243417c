import { afterAll, beforeEach } from 'vitest';
import { startSimulator } from '../../../../src/simulator/index.js';

export const LIST = 'dev.portproof.list';
export const SIGN_IN = 'dev.portproof.signin';
export const EDITOR = 'com.apple.TextEdit';
export const CALCULATOR = 'com.apple.calculator';

/** A simulator that is reset before each test, and a bare WebDriver client for it. */
export async function useAgent() {
  const simulator = await startSimulator();
  beforeEach(() => simulator.reset());
  afterAll(() => simulator.stop());
  let prefix = '';
  const bare = async (method: string, path: string, body?: unknown) => {
    const response = await fetch(simulator.url + path, { method, body: JSON.stringify(body) });
    return { status: response.status, ...(await response.json()) };
  };
  const get = async (path: string) => (await bare('GET', prefix + path)).value;
  const post = async (path: string, body: unknown = {}) => (await bare('POST', prefix + path, body)).value;
  const find = async (value: string, using = 'accessibility id') => (await post('/element', { using, value })).ELEMENT;
  return {
    simulator,
    bare,
    get,
    post,
    find,
    inSession: (method: string, path: string, body?: unknown) => bare(method, prefix + path, body),
    async open(bundleId?: string, more: object = {}) {
      const alwaysMatch = { 'appium:bundleId': bundleId, ...more };
      prefix = `/session/${(await bare('POST', '/session', { capabilities: { alwaysMatch } })).sessionId}`;
      simulator.clear();
      return prefix;
    },
    async click(...names: string[]) {
      for (const name of names) await post(`/element/${await find(name)}/click`);
    },
    app: (bundleId: string) => simulator.state().apps[bundleId],
  };
}
