import { DRIFTED } from '../bindings/filling.js';
import type { SignIn } from '../bindings/sign-in.js';
import type { Values } from '../bindings/template.js';
import type { Bindings } from '../bindings/types.js';
import { HardwireError } from '../format/error.js';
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
import { isGuestView } from './reply/judge.js';
import type { Notes } from './reply/notes.js';
import { type Drive, signInWith } from './sign-in.js';

interface Call {
  plan: Plan;
  args: Values;
  progress: Progress;
  signal: AbortSignal;
}

/** `fresh` if the user was signed in for this very call. */
type Turn = Call & { fresh: boolean };

const codeOf = (error: unknown): string | undefined => (error instanceof HardwireError ? error.code : undefined);

/** One user's visit to the site. Calls take turns, since a page's token may hold only until the next page is loaded. */
export class Session {
  readonly #browser: SiteBrowser;
  readonly #signInPage: string | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #signedIn = false;
  /** False for an app that looks the same just after a sign-in. */
  #guestViewTells = true;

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

  /** Some apps show a page to guests too, so that a call would fail, or act as nobody, once the session has ended. */
  #checkSession(landing: Landing, { plan, fresh }: Turn): void {
    if (!this.signIn || plan.binding.guest || !this.#guestViewTells || !isGuestView(landing)) return;
    if (!fresh) throw new HardwireError(SIGNED_OUT, '', 'the session has ended');
    this.#guestViewTells = false;
  }

  #play(turn: Turn): Promise<Landing> {
    const { plan, args, progress, signal } = turn;
    const check = (landing: Landing): void => {
      const fault = faultOf(landing, plan, this.#signInPage);
      if (fault?.code !== SIGNED_OUT && !progress.before) this.#checkSession(landing, turn);
      if (fault) throw fault;
    };
    return this.#drive(plan, args, (driver) =>
      playBinding({ driver, binding: plan.binding, args, origin: this.client.origin, progress, signal, check }),
    );
  }

  /** A form that was observed in a browser may owe a field or a choice to its script, which only a call shows. */
  async #playEitherWay(turn: Turn): Promise<Landing> {
    const { plan, progress } = turn;
    const { script, basis, steps } = plan.binding;
    try {
      return await this.#play(turn);
    } catch (error) {
      const drifted = codeOf(error) === DRIFTED && !progress.pressed;
      const scripted = /<script/i.test(progress.landing?.text ?? '');
      if (!drifted || !scripted || script || basis === 'guessed' || steps.length > 1) throw error;
      return this.#play({ ...turn, plan: { ...plan, binding: { ...plan.binding, script: true } } }).catch((again) => {
        throw codeOf(again) === NO_BROWSER ? error : again;
      });
    }
  }

  async #signedPlay(call: Call): Promise<Landing> {
    const { plan, progress } = call;
    if (!this.signIn) return this.#playEitherWay({ ...call, fresh: false });
    const scripted = Object.values(this.bindings.ports).some(({ script }) => script);
    for (let fresh = !this.#signedIn; ; fresh = true) {
      if (fresh) {
        const drive: Drive = (binding, work) => this.#drive({ binding, mutates: true }, {}, work);
        await signInWith(this.signIn, { scripted, mayBeIn: this.#signedIn }, drive);
      }
      this.#signedIn = !plan.binding.signsOut;
      const turn = { ...call, fresh };
      try {
        const landing = await this.#playEitherWay(turn);
        if (progress.pressed) return landing;
        this.#checkSession(landing, turn);
        if (fresh || faultOf(landing, plan, this.#signInPage)?.code !== SIGNED_OUT) return landing;
      } catch (error) {
        // Only a call that has sent nothing starts again.
        if (fresh || progress.pressed || progress.before) throw error;
        const asGuest = codeOf(error) !== undefined && progress.landing && isGuestView(progress.landing);
        if (codeOf(error) !== SIGNED_OUT && !asGuest) throw error;
      }
    }
  }

  play(call: Call): Promise<Landing> {
    const played = this.#turn.then(() => this.#signedPlay(call));
    this.#turn = played.catch(() => {});
    return played;
  }

  close(): void {
    this.#browser.close();
    this.client.close();
  }
}
