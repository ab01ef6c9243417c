import { shapeOf } from '../../../hardwire/bindings/index.js';
import { withoutTokens } from '../../../platform/url-tokens.js';
import { EMPTY_JAR, type Jar, type Tab } from '../browser/tab.js';
import { ORIGIN, type View } from '../browser/view.js';
import { findSignInForm, formFor, type SignIn, type SignInForm, signInFailure, submitSignIn } from './sign-in.js';

export const FRONT_PAGE = `${ORIGIN}/`;

type Features = Set<string>;

/** A way to look at a page that differs for a user and a guest, and what only each of them sees there. */
interface Witness {
  look(jar: Jar): Promise<Features>;
  user: string[];
  guest: string[];
}

const wordsOf = (text: string): string[] => text.match(/(?<![\p{L}\d])\p{L}{3,20}(?![\p{L}\d])/gu) ?? [];
const onlyIn = (ours: Features[], theirs: Features[]): string[] =>
  [...(ours[0] ?? [])].filter((one) => ours.every((set) => set.has(one)) && !theirs.some((set) => set.has(one)));

/** Signs the browser in and out, and tells which it is. */
export class Visitor {
  /** Where signing in leads. */
  landing: string = FRONT_PAGE;
  form: SignInForm | undefined;
  readonly #tab: Tab;
  readonly #signIn: SignIn | undefined;
  #jar: Jar = EMPTY_JAR;
  #first: Jar = EMPTY_JAR;
  #witness: Witness | undefined;

  constructor(tab: Tab, signIn: SignIn | undefined) {
    this.#tab = tab;
    this.#signIn = signIn;
  }

  /** Starts a new session. */
  async signIn(): Promise<void> {
    await this.become(true);
    if (this.#signIn) {
      this.form ??= await findSignInForm(this.#tab, this.#signIn);
      await submitSignIn(this.#tab, this.form);
    }
    this.#jar = await this.#tab.jar();
  }

  /** All that a control run does. */
  async arrive(): Promise<void> {
    // What a page load changes within a session shows only in one that was there before.
    if (this.#jar !== EMPTY_JAR) {
      await this.become(false);
      await this.#tab.open(this.landing);
    }
    await this.signIn();
    if (this.form && !this.#witness) await this.#learnWitness(this.form);
    await this.#tab.open(FRONT_PAGE);
    if (this.landing !== FRONT_PAGE) await this.#tab.open(this.landing);
    this.#jar = await this.#tab.jar();
  }

  /** Says that the present session is the one in the checkpoint. */
  keep(): void {
    this.#first = this.#jar;
  }

  /** Takes up the session that a restart has put back. */
  rewind(): void {
    this.#jar = this.#first;
  }

  jar(guest: boolean): Jar {
    return guest ? EMPTY_JAR : this.#jar;
  }

  async become(guest: boolean): Promise<void> {
    await this.#tab.restore(this.jar(guest));
  }

  /** Undefined if there is no signing in. It may use the tab. */
  async isSignedIn(): Promise<boolean | undefined> {
    if (!this.#witness) return undefined;
    const { look, user, guest } = this.#witness;
    const seen = await look(await this.#tab.jar());
    const share = (marks: string[]): number =>
      marks.length === 0 ? 0.5 : marks.filter((mark) => seen.has(mark)).length / marks.length;
    return share(user) > share(guest);
  }

  async #fetched(url: string, jar: Jar): Promise<Features> {
    const { status, location, body } = await this.#tab.fetch(url, jar);
    return new Set([`status ${status}`, ...wordsOf(location).map((word) => `to ${word}`), ...wordsOf(body)]);
  }

  async #view(url: string, jar: Jar): Promise<View> {
    await this.#tab.restore(jar);
    await this.#tab.open(url);
    return this.#tab.survey();
  }

  async #shown(url: string, jar: Jar): Promise<Features> {
    const { controls, lines } = await this.#view(url, jar);
    const shapes = controls.filter(({ visible }) => visible).map((control) => shapeOf({ page: url, steps: [control] }));
    return new Set([...shapes, ...lines.flatMap(wordsOf)]);
  }

  async #learnWitness(form: SignInForm): Promise<void> {
    const { exchanges } = this.#tab.traffic;
    const result = await this.#tab.survey();
    const refused = signInFailure(
      `the app did not accept the values for ${form.pairs.map(({ name }) => name).join(', ')}`,
      result.errors[0] && `It said: ${result.errors[0]}`,
    );
    const asksAgain = (view: View): boolean => {
      const { position, taken } = formFor(view, form.pairs);
      return taken.length === form.pairs.length && view.controls[position]?.visible === true;
    };
    const page = exchanges.findLast(({ document }) => document);
    if (asksAgain(result) && result.errors.length > 0) throw refused;
    if (result.url.startsWith(FRONT_PAGE) && page?.method !== 'POST' && !asksAgain(result))
      this.landing = withoutTokens(result.url);

    // Some apps end the session when their sign-in page is opened, so that is the last resort.
    for (const pages of [[this.landing, FRONT_PAGE], [form.url]]) {
      this.#witness = await this.#witnessAmong([...new Set(pages)], asksAgain);
      if (this.#witness) return this.become(false);
    }
    throw refused;
  }

  async #witnessAmong(pages: string[], asksAgain: (view: View) => boolean): Promise<Witness | undefined> {
    const open: string[] = [];
    for (const url of pages) {
      if (asksAgain(await this.#view(url, this.#jar))) await this.signIn();
      else open.push(url);
    }
    const user = this.#jar;
    // Fetching is far cheaper than showing, but sees neither a script's pages nor its storage.
    const ways = [(url: string, jar: Jar) => this.#fetched(url, jar), (url: string, jar: Jar) => this.#shown(url, jar)];
    for (const way of ways) {
      for (const url of open) {
        const asUser = [await way(url, user), await way(url, user)];
        const asGuest = [await way(url, EMPTY_JAR), await way(url, EMPTY_JAR)];
        const witness = {
          look: (jar: Jar) => way(url, jar),
          user: onlyIn(asUser, asGuest),
          guest: onlyIn(asGuest, asUser),
        };
        if (witness.user.length + witness.guest.length > 0) return witness;
      }
    }
    return undefined;
  }
}
