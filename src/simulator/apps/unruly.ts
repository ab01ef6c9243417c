import type { AppDefinition } from '../ui/app.js';
import { rect } from '../ui/geometry.js';
import { button } from '../ui/widgets.js';

/** Controls that automation cannot get hold of: one that has no handle, and one that never stops once started. */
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
    app.openWindow('Unruly', rect(100, 440, 420, 160), [restless, phantom, start]);
    return () => ({ pressed: [...pressed] });
  },
};
