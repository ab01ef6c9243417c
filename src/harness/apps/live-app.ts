import { PortproofError } from '../../platform/error.js';
import type { App } from './app.js';
import { fillIn, findForms, isButton, press, readDocument } from './form.js';
import { findOperations, type Operation } from './operations.js';
import type { Seeder, Values } from './recipe.js';
import { type Page, Session, type Submission } from './session.js';
import type { Site } from './site.js';
import { difference, type Store, snapshot } from './stores.js';

/** A labelled page, open in a browser of its own on a freshly reset app. */
export interface Visit {
  session: Session;
  page: Page;
  operations: Operation[];
}

function failed(message: string): PortproofError {
  return new PortproofError('portproof_app_failed', message);
}

function accepted(page: Page): Page {
  if (page.status >= 400) throw failed(`${page.url} answered ${page.status}`);
  return page;
}

/** An app that was started here, seeded and signed in to, and that can be put back in that state. */
export class LiveApp {
  readonly app: App;
  readonly site: Site;
  readonly #user: Session;
  #stores: Store[] = [];
  #restorers: (() => Promise<unknown>)[] = [];
  #seeded: string[] = [];

  constructor(app: App, site: Site) {
    this.app = app;
    this.site = site;
    this.#user = new Session(site.origin);
  }

  async start(): Promise<void> {
    const { site } = this;
    const { recipe } = this.app;
    await recipe.start(site);
    // Another program may have taken the port since it was found free. Nothing is submitted before this check.
    const { html, status } = await site.until(() => new Session(site.origin).open(recipe.front));
    if (!html.includes(site.name)) {
      throw failed(`${site.origin} is not the app that was started: its page (${status}) lacks the site's name`);
    }
    const seeder = this.#seeder();
    await recipe.signIn(seeder, site);
    if (!(await this.isSignedIn(this.#user))) throw failed('signing in failed');
    if (await this.isSignedIn(new Session(site.origin))) throw failed('the signedIn check also passes for a guest');
    await recipe.seed?.(seeder, site);
    await recipe.settle?.(site);
    this.#stores = recipe.stores(site);
    this.#restorers = await Promise.all(this.#stores.map((store) => store.save()));
    this.#seeded = await this.state();
  }

  state(): Promise<string[]> {
    return snapshot(this.#stores, this.app.recipe.noise);
  }

  async isSignedIn(session: Session): Promise<boolean> {
    const { path, shows } = this.app.recipe.signedIn;
    return (await session.copy().open(path)).html.includes(shows);
  }

  async visit(name: string): Promise<Visit> {
    await Promise.all(this.#restorers.map((restore) => restore()));
    const [left] = Object.values(difference(this.#seeded, await this.state())).flat();
    if (left !== undefined) throw failed(`the reset left a difference: ${left.slice(0, 200)}`);
    return this.#open(name, []);
  }

  /** What the label fills in, by control name. */
  values({ formLabel, label }: Operation): Values {
    return this.#expand({ ...formLabel.values, ...label.values });
  }

  /** The request of a user who fills the form in as labelled and presses the button. */
  submission(operation: Operation): Submission {
    const { form, button, selector } = operation;
    const menu = selector && form.controls.some(({ name, editable }) => name === selector.name && editable);
    return press(button, fillIn(form, { ...this.values(operation), ...(menu && { [selector.name]: selector.value }) }));
  }

  async #open(name: string, trail: string[]): Promise<Visit> {
    const { truth } = this.app;
    const label = truth.pages[name];
    if (!label || trail.includes(name)) throw new PortproofError('portproof_truth_stale', `no way leads to ${name}`);
    if ('path' in label) {
      const session = label.guest ? new Session(this.site.origin) : this.#user.copy();
      const page = accepted(await session.open(label.path));
      return { session, page, operations: findOperations(truth, name, page) };
    }
    const [previous = '', id] = label.after.split('/');
    const { session, page: from, operations } = await this.#open(previous, [...trail, name]);
    const step = operations.find((operation) => operation.id === id && operation.label.unverified === undefined);
    if (!step) throw new PortproofError('portproof_truth_stale', `there is no operation ${label.after} to submit`);
    const page = accepted(await session.send(this.submission(step), from.url));
    return { session, page, operations: findOperations(truth, name, page) };
  }

  #expand(values: Values): Values {
    return JSON.parse(JSON.stringify(values).replaceAll('$PASSWORD', this.site.password));
  }

  #seeder(): Seeder {
    return {
      submit: async (path, selector, values = {}, wanted) => {
        const page = accepted(await this.#user.open(path));
        const [form] = findForms(readDocument(page), selector);
        const button = form?.buttons.find((candidate) => wanted === undefined || isButton(candidate, wanted));
        if (!form || !button) throw failed(`${path} has no ${selector} to submit`);
        accepted(await this.#user.send(press(button, fillIn(form, this.#expand(values))), page.url));
      },
      post: async (url, fields) => {
        accepted(await this.#user.send({ method: 'POST', url, body: new URLSearchParams(fields) }, this.site.origin));
      },
    };
  }
}
