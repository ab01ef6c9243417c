import { setTimeout as sleep } from 'node:timers/promises';
import { withDeadline } from '../../../platform/deadline.js';
import { DRIFTED, type Filling } from '../../bindings/filling.js';
import { LIST_CONTROLS, type LiveControl } from '../../bindings/list-controls.js';
import { fillAndPress } from '../../bindings/press.js';
import type { SeenControl } from '../../bindings/seen.js';
import type { Binding } from '../../bindings/types.js';
import { HardwireError } from '../../format/error.js';
import { PAGE_LIMITS } from '../../infer/page/limits.js';
import { takeSnapshot } from '../../render/snapshot.js';
import { NoReply, type SiteClient } from '../../site/client.js';
import type { Landing } from '../../site/landing.js';
import { NOTE_ATTRIBUTE, ServedPage } from '../../site/served-page.js';
import type { Driver } from './driver.js';
import { exposeState, quietFor } from './in-page.js';
import type { Traffic } from './traffic.js';

const POLL_MS = 40;
const QUIET_MS = 250;
/** A page with a clock or a poll is never quiet, and is taken as it stands after this. */
const SETTLING_MS = 5000;

/** Plays a call in Chromium. `noteOf` gives the note that a control has in the reply. */
export class BrowserDriver implements Driver {
  #listed: LiveControl[] = [];

  constructor(
    private readonly browser: WebdriverIO.Browser,
    private readonly client: SiteClient,
    private readonly traffic: Traffic,
    private readonly binding: Binding,
    private readonly noteOf: (control: SeenControl) => string | undefined,
  ) {}

  /** Waits until the page is still, and for a while until it is `ready`. */
  async #settle(ready: () => boolean): Promise<void> {
    let until = Date.now() + SETTLING_MS;
    for (const start = Date.now(); Date.now() < until; ) {
      await sleep(POLL_MS);
      if (this.traffic.awaited > 0) until = Date.now() + SETTLING_MS;
      if (!ready() || this.traffic.quietFor() < QUIET_MS || Date.now() - start < QUIET_MS) continue;
      // The script fails if the page is replaced meanwhile.
      if ((await this.browser.execute(quietFor).catch(() => 0)) >= QUIET_MS) return;
    }
  }

  async #land(): Promise<Landing> {
    const { failure, last, operation } = this.traffic;
    if (failure) throw failure;
    this.#listed = await this.browser.execute(LIST_CONTROLS);
    const notes = this.#listed.map((control) => this.noteOf(control) ?? null);
    await this.browser.execute(exposeState, NOTE_ATTRIBUTE, notes);
    const { url, html } = await this.browser.execute(takeSnapshot, PAGE_LIMITS.bytes);
    const address = url.startsWith(this.client.origin) ? new URL(url) : (last?.url ?? new URL(this.client.origin));
    const landing: Landing = {
      url: address,
      status: last?.status ?? 200,
      redirected: this.traffic.redirected,
      away: last?.away,
      data: this.traffic.data,
    };
    // The script may not show what the site answered it.
    if (operation && operation.status >= 400 && operation !== last)
      return { ...landing, status: operation.status, text: operation.text };
    return html === null
      ? { ...landing, unread: 'a page larger than 8 MiB' }
      : { ...landing, page: new ServedPage(html, address) };
  }

  #inTime<T>(work: () => Promise<T>): Promise<T> {
    return withDeadline(2 * this.client.timeoutMs + 4 * SETTLING_MS, work).catch((error: Error) => {
      if (error instanceof NoReply || error instanceof HardwireError) throw error;
      throw new NoReply(`the page stopped answering in Chromium (${error.message.split('\n')[0] || 'timeout'})`, true);
    });
  }

  open(path: string): Promise<Landing> {
    return this.#inTime(async () => {
      // An address that differs only after its # would not load again.
      if (this.traffic.last) await this.browser.navigateTo('about:blank');
      this.traffic.begin(false);
      await this.browser.navigateTo(this.client.origin + path);
      await this.#settle(() => this.traffic.last !== undefined || this.traffic.failure !== undefined);
      return this.#land();
    });
  }

  async controls(): Promise<SeenControl[]> {
    // Of a control that a page holds twice, the one in sight comes first.
    return this.#listed.toSorted((a, b) => Number(b.visible) - Number(a.visible));
  }

  press(control: SeenControl, filling: Filling, last: boolean): Promise<Landing | undefined> {
    const { traffic, binding } = this;
    return this.#inTime(async () => {
      traffic.begin(last);
      const refusal = await this.browser.execute(fillAndPress, this.#listed.indexOf(control as LiveControl), filling);
      if (refusal && !traffic.operation) throw new HardwireError('hardwire_form_rejected', '', refusal);
      const expected = last && binding.kind !== 'read' && (binding.sends !== undefined || control.type !== 'script');
      await this.#settle(
        () => !expected || traffic.operation !== undefined || traffic.failure !== undefined || traffic.gate.strayed,
      );
      if (!expected || traffic.operation || traffic.failure) return this.#land();
      if (traffic.gate.strayed) return undefined;
      if (traffic.changed) throw new NoReply("the page's script sent another request than the one that is bound", true);
      throw new HardwireError(DRIFTED, '', "the page's script did not send the operation's request");
    });
  }
}
