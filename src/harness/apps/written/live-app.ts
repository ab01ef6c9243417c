import type { Subject } from '../../../effects/index.js';
import { PortproofError } from '../../../platform/error.js';
import { fillIn, press } from './form.js';
import { findOperations, type Operation } from './operations.js';
import { type Page, Session, type Submission } from './session.js';
import { signIn } from './sign-in.js';
import type { Truth, Values } from './truth.js';

/** A labelled page, open in a browser of its own on a freshly reset app. */
export interface Visit {
  session: Session;
  page: Page;
  operations: Operation[];
}

/** How to sign in, and a page that shows a text only then. */
export interface Account {
  password: string;
  signIn?: string;
  signedIn?: { path: string; shows: string };
}

function failed(message: string): PortproofError {
  return new PortproofError('portproof_app_failed', message);
}

function accepted(page: Page): Page {
  if (page.status >= 400) throw failed(`${page.url} answered ${page.status}`);
  return page;
}

/** A running app, used with scripts off as its labels say. */
export class LiveApp {
  readonly subject: Subject;
  readonly #truth: Truth;
  readonly #account: Account;
  #user: Session;

  constructor(subject: Subject, truth: Truth, account: Account) {
    this.subject = subject;
    this.#truth = truth;
    this.#account = account;
    this.#user = new Session(subject.origin);
  }

  /** A control run: a new browser signs in and loads the front page. */
  async arrive(): Promise<void> {
    const { signIn: address, signedIn, password } = this.#account;
    this.#user = new Session(this.subject.origin);
    if (address !== undefined && signedIn) {
      if (await this.isSignedIn(this.#user)) throw failed('the signedIn check also passes for a guest');
      await signIn(this.#user, address, password);
      if (!(await this.isSignedIn(this.#user))) throw failed('signing in failed');
    }
    await this.#user.open('/');
  }

  async isSignedIn(session: Session): Promise<boolean> {
    const { signedIn } = this.#account;
    return signedIn !== undefined && (await session.copy().open(signedIn.path)).html.includes(signedIn.shows);
  }

  async visit(name: string): Promise<Visit> {
    await this.subject.reset();
    return this.#open(name, []);
  }

  /** The request of a user who fills the form in as labelled and presses the button. */
  submission({ form, formLabel, label, button, selector }: Operation): Submission {
    const labelled = JSON.stringify({ ...formLabel.values, ...label.values });
    const values: Values = JSON.parse(labelled.replaceAll('$PASSWORD', this.#account.password));
    const menu = selector && form.controls.some(({ name, editable }) => name === selector.name && editable);
    return press(button, fillIn(form, { ...values, ...(menu && { [selector.name]: selector.value }) }));
  }

  async #browser(guest: boolean): Promise<Session> {
    if (guest) return new Session(this.subject.origin);
    if (!(await this.isSignedIn(this.#user))) await this.arrive();
    return this.#user.copy();
  }

  async #open(name: string, trail: string[]): Promise<Visit> {
    const label = this.#truth.pages[name];
    if (!label || trail.includes(name)) throw new PortproofError('portproof_truth_stale', `no way leads to ${name}`);
    if ('path' in label) {
      const session = await this.#browser(label.guest ?? false);
      for (const [url, fields] of Object.entries(label.posted ?? {})) {
        accepted(await session.send({ method: 'POST', url, body: new URLSearchParams(fields) }, this.subject.origin));
      }
      const page = accepted(await session.open(label.path));
      return { session, page, operations: findOperations(this.#truth, name, page) };
    }
    const [previous = '', id] = label.after.split('/');
    const { session, page: from, operations } = await this.#open(previous, [...trail, name]);
    const step = operations.find((operation) => operation.id === id && operation.label.unverified === undefined);
    if (!step) throw new PortproofError('portproof_truth_stale', `there is no operation ${label.after} to submit`);
    const page = accepted(await session.send(this.submission(step), from.url));
    return { session, page, operations: findOperations(this.#truth, name, page) };
  }
}
