import type { AppDefinition } from '../ui/app.js';
import { FINDER } from '../ui/desktop.js';
import { calculator } from './calculator.js';
import { editor } from './editor.js';
import { lists } from './list.js';
import { signIn } from './sign-in.js';
import { unruly } from './unruly.js';

const finder: AppDefinition = { bundleId: FINDER, name: 'Finder', start: () => () => ({}) };

export const APPS: readonly AppDefinition[] = [finder, calculator, editor, signIn, ...lists, unruly];
