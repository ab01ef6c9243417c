import { Readable } from 'node:stream';
import { isObject } from '../../hardwire/format/values.js';
import { type Fields, MacError } from '../contract/error.js';
import { replyError, transportError } from './appium-errors.js';
import type { Config } from './config.js';

export type Driver = WebdriverIO.Browser;

/** Long enough for Xcode to build the agent. Commands have their own, shorter limits. */
const REQUEST_LIMIT_MS = 600_000;
/** An agent that someone else runs is either there or not, so the driver need not wait two minutes for it. */
const REMOTE_AGENT_STARTUP_MS = 3000;
const W3C_CAPABILITIES = ['platformName', 'browserName', 'browserVersion', 'timeouts'];

function capabilitiesOf(config: Config): Fields {
  const given = Object.fromEntries(
    Object.entries(config.capabilities).map(([key, value]) => [
      key.includes(':') || W3C_CAPABILITIES.includes(key) ? key : `appium:${key}`,
      value,
    ]),
  );
  return {
    platformName: 'mac',
    'appium:automationName': 'Mac2',
    'appium:newCommandTimeout': 0,
    'appium:settings[fetchFullText]': true,
    ...(given['appium:webDriverAgentMacUrl'] ? { 'appium:serverStartupTimeout': REMOTE_AGENT_STARTUP_MS } : {}),
    ...given,
    // Whatever the config says, opening and closing the session leaves apps alone.
    'appium:noReset': true,
    'appium:skipAppKill': true,
  };
}

/** fetch repeats a request by itself after a 307, 308 or 421. It cannot repeat one whose body is a stream. */
function unrepeatable(request: RequestInit): RequestInit & { duplex?: 'half' } {
  const once: RequestInit = { ...request, redirect: 'manual' };
  if (typeof request.body !== 'string') return once;
  const body = Buffer.from(request.body);
  (request.headers as Headers).set('Content-Length', String(body.length));
  return { ...once, body: Readable.from([body]) as unknown as RequestInit['body'], duplex: 'half' };
}

/** The one Appium session: opened on demand, and opened anew once it has proved broken. */
export class AppiumSession {
  #opening: Promise<Driver> | undefined;
  #abandoned: Driver | undefined;
  #sensitiveRequests = 0;

  constructor(readonly config: Config) {}

  open(): Promise<Driver> {
    this.#opening ??= this.#create().catch((error: unknown) => {
      this.#opening = undefined;
      throw error;
    });
    return this.#opening;
  }

  async close(): Promise<void> {
    const driver = await this.#opening?.catch(() => undefined);
    this.#opening = undefined;
    await driver?.deleteSession().catch(() => undefined);
  }

  async send<T>(request: (driver: Driver) => Promise<T>): Promise<T> {
    const opening = this.open();
    const driver = await opening;
    try {
      return await request(driver);
    } catch (cause) {
      const error = cause instanceof MacError ? cause : transportError(this.config.server_url, cause);
      if (error.code === 'BACKEND_UNAVAILABLE' && this.#opening === opening) {
        this.#opening = undefined;
        this.#abandoned = driver;
      }
      throw error;
    }
  }

  /** Sends a request whose content Appium is asked to keep out of its log. */
  async sendSensitive<T>(request: (driver: Driver) => Promise<T>): Promise<T> {
    this.#sensitiveRequests++;
    try {
      return await this.send(request);
    } finally {
      this.#sensitiveRequests--;
    }
  }

  async #create(): Promise<Driver> {
    // Deleted any later, the old session would take the agent's new one with it.
    await this.#abandoned?.deleteSession().catch(() => undefined);
    this.#abandoned = undefined;

    const { remote } = await import('webdriverio');
    const url = new URL(this.config.server_url);
    const protocol = url.protocol.slice(0, -1);
    let refusal: MacError | undefined;
    try {
      return await remote({
        protocol,
        hostname: url.hostname,
        port: Number(url.port || (protocol === 'https' ? 443 : 80)),
        path: url.pathname,
        capabilities: capabilitiesOf(this.config),
        logLevel: 'silent',
        // By default a failed POST is sent four times, which would repeat a click.
        connectionRetryCount: 0,
        connectionRetryTimeout: REQUEST_LIMIT_MS,
        transformRequest: (request) => {
          if (this.#sensitiveRequests > 0) (request.headers as Headers).set('X-Appium-Is-Sensitive', 'true');
          return unrepeatable(request);
        },
        transformResponse: (response) => {
          const value = isObject(response.body) ? response.body.value : undefined;
          // webdriverio takes "no such element" for a success, and so any status whose body names no error.
          if (isObject(value) && typeof value.error === 'string') {
            refusal = replyError(value.error, String(value.message), this.#sensitiveRequests > 0);
            throw refusal;
          }
          const { statusCode } = response;
          if (statusCode >= 300) throw Object.assign(new Error(`HTTP ${statusCode}`), { statusCode });
          return response;
        },
      });
    } catch (cause) {
      // webdriverio rewrites any error of session creation, so Appium's own is kept aside.
      const { message, options } = refusal ?? transportError(this.config.server_url, cause);
      throw new MacError('BACKEND_UNAVAILABLE', message, { hint: options.hint, refused: true });
    }
  }
}
