import { APP_COMMANDS } from './app.js';
import { ASSERT_COMMANDS } from './assert.js';
import { CAPTURE_COMMANDS } from './capture.js';
import type { Command } from './definition.js';
import { DOCTOR_COMMANDS } from './doctor.js';
import { ELEMENT_COMMANDS } from './element.js';
import { INPUT_COMMANDS } from './input.js';
import { INSPECT_COMMANDS } from './inspect.js';
import { MENU_COMMANDS } from './menu.js';
import { SESSION_COMMANDS } from './session.js';
import { TRACE_COMMANDS } from './trace.js';
import { WAIT_COMMANDS } from './wait.js';
import { WINDOW_COMMANDS } from './window.js';

/** Feeds the parser, help, daemon, codegen, contract, OpenAPI description, panel, MCP tools and reference. */
export const COMMANDS: readonly Command[] = [
  ...SESSION_COMMANDS,
  ...APP_COMMANDS,
  ...WINDOW_COMMANDS,
  ...INSPECT_COMMANDS,
  ...ELEMENT_COMMANDS,
  ...INPUT_COMMANDS,
  ...ASSERT_COMMANDS,
  ...MENU_COMMANDS,
  ...CAPTURE_COMMANDS,
  ...WAIT_COMMANDS,
  ...TRACE_COMMANDS,
  ...DOCTOR_COMMANDS,
];

/** Bare `doctor` is `doctor.all`. */
export function findCommand(name: string): Command | undefined {
  return COMMANDS.find((command) => command.name === name || command.name === `${name}.all`);
}
