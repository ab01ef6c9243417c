import type { AppDefinition } from '../ui/app.js';
import { UiElement } from '../ui/element.js';
import { rect } from '../ui/geometry.js';
import { button, staticText, touchBar } from '../ui/widgets.js';

const OPERATORS = new Map<string, (left: number, right: number) => number>([
  ['+', (left, right) => left + right],
  ['-', (left, right) => left - right],
  ['*', (left, right) => left * right],
  ['/', (left, right) => left / right],
]);
const KEYPAD = ['7', '8', '9', '/', '4', '5', '6', '*', '1', '2', '3', '-', '0', '.', '=', '+', 'AC'];
const KEY_ALIASES: Record<string, string> = { Return: '=', Enter: '=', Escape: 'AC', Clear: 'AC' };
const MAX_DIGITS = 12;

/** A pocket calculator: each operator finishes the one before it. */
class Calculation {
  display: string = '0';
  private entering: boolean = false;
  private pending: ((right: number) => number) | undefined = undefined;

  press(key: string): void {
    const operator = OPERATORS.get(key);
    if (/^[\d.]$/.test(key)) this.enter(key);
    else if (key === 'AC') Object.assign(this, new Calculation());
    else if (operator || key === '=') {
      if (this.pending && (this.entering || !operator)) {
        const result = this.pending(Number(this.display));
        this.display = Number.isFinite(result) ? String(Number(result.toPrecision(MAX_DIGITS))) : 'Not a number';
      }
      const left = Number(this.display);
      this.pending = operator && ((right) => operator(left, right));
      this.entering = false;
    }
  }

  private enter(key: string): void {
    const typed = this.entering ? this.display : '0';
    this.entering = true;
    if (typed.length >= MAX_DIGITS || (key === '.' && typed.includes('.'))) return;
    this.display = typed === '0' && key !== '.' ? key : typed + key;
  }
}

export const calculator: AppDefinition = {
  bundleId: 'com.apple.calculator',
  name: 'Calculator',
  start(app) {
    const calculation = new Calculation();
    const display = staticText(calculation.display, rect(10, 36, 221, 45), 'display');
    app.onKey = (key) => {
      calculation.press(KEY_ALIASES[key] ?? key);
      display.value = calculation.display;
    };
    const keys = KEYPAD.map((title, index) => {
      const frame = rect(10 + 56 * (index % 4), 90 + 48 * Math.floor(index / 4), 53, 45);
      return button(title, frame, () => app.onKey(title), { identifier: app.generatedIdentifier() });
    });
    const keypad = new UiElement('Group', rect(10, 90, 221, 237), {}, keys);
    app.openWindow('Calculator', rect(60, 80, 241, 337), [display, keypad]);
    app.root.insert(touchBar({ 'All Clear': () => app.onKey('AC') }));
    return () => ({ display: calculation.display });
  },
};
