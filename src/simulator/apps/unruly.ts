import type { AppDefinition } from '../ui/app.js';
import { UiElement } from '../ui/element.js';
import { rect } from '../ui/geometry.js';
import { button } from '../ui/widgets.js';

/** Controls that automation cannot get hold of: one has no handle, one never stops, one ignores clicks. */
export const unruly: AppDefinition = {
  bundleId: 'dev.portproof.unruly',
  name: 'Unruly',
  start(app) {
    const pressed: string[] = [];
    const restless = button('Restless', rect(10, 40, 100, 26), () => pressed.push('Restless'));
    const phantom = button('Phantom', rect(10, 80, 100, 26), () => pressed.push('Phantom'), { findable: false });
    let step = 0;
    const start = button('Start', rect(10, 120, 100, 26), () => {
      app.nextFrame = () => {
        restless.frame = { ...restless.frame, x: phantom.frame.x + ((++step * 7) % 300) };
      };
    });
    const stuck = new UiElement('CheckBox', rect(130, 120, 100, 22), { title: 'Stuck', value: 0 });
    // Namesakes with a label, which is all that some implementations take for a name.
    const copies = [1, 2].map((number) =>
      button('', rect(130 * number, 80, 100, 26), () => pressed.push(`Copy ${number}`), { label: 'Copy' }),
    );
    const discard = button('Discard', rect(260, 120, 100, 26), () => copies[0]?.remove());
    app.openWindow('Unruly', rect(100, 440, 420, 160), [restless, phantom, start, stuck, discard, ...copies]);
    return () => ({ pressed: [...pressed] });
  },
};
