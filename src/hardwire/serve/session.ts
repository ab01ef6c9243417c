import { DRIFTED } from '../bindings/filling.js';
import type { SignIn } from '../bindings/sign-in.js';
import type { Values } from '../bindings/template.js';
import type { Bindings } from '../bindings/types.js';
import type { HardwireError } from '../format/error.js';
import type { SiteClient } from '../site/client.js';
import type { Landing } from '../site/landing.js';
import { faultOf, SIGNED_OUT } from './outcome.js';
import type { Plan } from './plan.js';
import { NO_BROWSER, SiteBrowser } from './play/browser.js';
import { BrowserDriver } from './play/browser-driver.js';
import type { Driver } from './play/driver.js';
import { Gate } from './play/gate.js';
import { httpDriver } from './play/http-driver.js';
import { type Progress, playBinding } from './play/play.js';
import { Traffic } from './play/traffic.js';
import type { Notes } from './reply/notes.js';
import { signInWith } from './sign-in.js';

/** One user's visit to the site. Calls take turns, since a page's token may hold only until the next page is loaded. */
export class Session {
  readonly #browser: SiteBrowser;
  readonly #signInPage: string | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #signedIn = false;

  constructor(
    private readonly client: SiteClient,
    private readonly notes: Notes,
    private readonly bindings: Bindings,
    private readonly signIn: SignIn | undefined,
  ) {
    this.#browser = new SiteBrowser(client);
    this.#signInPage = bindings.signIn ?? signIn?.path;
  }

  #drive<T>(
    { binding, mutates }: Pick<Plan, 'binding' | 'mutates'>,
    args: Values,
    work: (driver: Driver) => Promise<T>,
  ): Promise<T> {
    const { client } = this;
    if (!binding.script) return work(httpDriver(client, mutates));
    const traffic = new Traffic(client, new Gate(binding, args));
    return this.#browser.use(traffic.relay, (browser) =>
      work(new BrowserDriver(browser, client, traffic, binding, this.notes.of)),
    );
  }

  #play(plan: Plan, args: Values, progress: Progress, signal: AbortSignal | undefined): Promise<Landing> {
    const check = (landing: Landing): void => {
      const fault = faultOf(landing, plan, this.#signInPage);
      if (fault) throw fault;
    };
    return this.#drive(plan, args, (driver) =>
      playBinding({ driver, binding: plan.binding, args, origin: this.client.origin, progress, signal, check }),
    );
  }

  /** A form that was observed in a browser may owe a field or a choice to its script, which only a call that uses it shows. */
  async #playEitherWay(
    plan: Plan,
    args: Values,
    progress: Progress,
    signal: AbortSignal | undefined,
  ): Promise<Landing> {
    const { binding } = plan;
    try {
      return await this.#play(plan, args, progress, signal);
    } catch (error) {
      const drifted = (error as HardwireError).code === DRIFTED && !progress.pressed;
      const scripted = /<script/i.test(progress.landing?.text ?? '');
      if (!drifted || !scripted || binding.script || binding.basis === 'guessed' || binding.steps.length > 1)
        throw error;
      return this.#play({ ...plan, binding: { ...binding, script: true } }, args, progress, signal).catch((again) => {
        throw again.code === NO_BROWSER ? error : again;
      });
    }
  }

  async #signedPlay(plan: Plan, args: Values, progress: Progress, signal: AbortSignal | undefined): Promise<Landing> {
    if (!this.signIn) return this.#playEitherWay(plan, args, progress, signal);
    const scripted = Object.values(this.bindings.ports).some(({ script }) => script);
    for (let fresh = !this.#signedIn; ; fresh = true) {
      if (fresh)
        await signInWith(this.signIn, scripted, (binding, work) => this.#drive({ binding, mutates: true }, {}, work));
      this.#signedIn = !plan.binding.signsOut;
      try {
        const landing = await this.#playEitherWay(plan, args, progress, signal);
        if (fresh || progress.pressed || faultOf(landing, plan, this.#signInPage)?.code !== SIGNED_OUT) return landing;
      } catch (error) {
        // Only a call that has sent nothing starts again.
        if (fresh || progress.pressed || (error as { code?: string }).code !== SIGNED_OUT) throw error;
      }
    }
  }

  play(plan: Plan, args: Values, progress: Progress, signal: AbortSignal | undefined): Promise<Landing> {
    const played = this.#turn.then(() => this.#signedPlay(plan, args, progress, signal));
    this.#turn = played.catch(() => {});
    return played;
  }

  close(): void {
    this.#browser.close();
    this.client.close();
  }
}
