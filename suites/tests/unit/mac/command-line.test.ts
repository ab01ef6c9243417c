import { describe, expect, it } from 'vitest';
import { hotkey, keystroke } from '../../../../dist/mac/elements/keyboard.js';
import { parseCommandLine } from '../../../../dist/mac/syntax/argv.js';

const parse = (line: string) => parseCommandLine(line.split(' ').filter(Boolean));

describe('the command line', () => {
  it.each([
    ['--session s2 element click e1 --timeout=5', { session: 's2', ref: 'e1', timeout: 5 }],
    ['element type e1 hi', { ref: 'e1', text: 'hi' }],
    ['element type --id user hi', { id: 'user', text: 'hi' }],
    ['element type --id user -- --help', { id: 'user', text: '--help' }],
    ['element scroll up --role Table', { direction: 'up', role: 'Table' }],
    ['element click Open --role Button', { ref: 'Open', role: 'Button' }],
    ['element scroll e1', { ref: 'e1' }],
    ['element scroll up left', { ref: 'up', direction: 'left' }],
    ['element click --name -', { name: '-' }],
    ['assert text -5 e1', { expected: '-5', ref: 'e1' }],
    ['input click-at -10 20', { x: -10, y: 20 }],
    ['trace codegen t -o x.sh', { path: 't', output: 'x.sh' }],
    ['capture screenshot --element e2 --debug', { ref: 'e2', verbose: true }],
    ['doctor', {}],
  ])('reads %s', (line, args) => {
    expect(parse(line)).toHaveProperty('args', args);
  });

  it.each([
    ['', /command is required/],
    ['element', /action is required/],
    ['element poke', /unknown action/],
    ['element.click e1', /unknown command/],
    ['element inspect --first-match', /unknown flag --first-match/],
    ['element click --nmae OK', /unknown flag --nmae \(did you mean --name\?\)/],
    ['element type e1 hi --input-methd keys', /unknown flag at argument 5 \(did you mean --input-method\?\)/],
    ['element clik e1', /unknown action at argument 2 \(did you mean click\?\)/],
    ['element click --name', /needs a value/],
    ['element click --name --pretty', /needs a value/],
    ['element click e1 e2', /too many/],
    ['assert visible --name Nonexistent --name OK', /given twice/],
    ['element click --name Delete 3', /stray word/],
    ['wait element --label Save as', /stray word/],
    ['element scroll e1 sideways', /one of up, down/],
    ['input click-at 1.5 2', /X must be an integer/],
    ['input click-at 1', /Y is required/],
    ['session list --timeout -1', /from 0 to/],
    ['app terminate x --allow-dangerous=false', /takes no value/],
  ])('refuses "%s"', (line, problem) => {
    expect(parse(line)).toMatchObject({ kind: 'usage', problem: expect.stringMatching(problem) });
  });

  it.each([
    'element type e1 -Hunter2',
    'element type e1 hunter hunter',
    'element type --id password --hunter',
    'element type --id password --hunter=2',
    'element type --id password hunter two',
    'element type --role SecureTextField hunter two',
    'assert text Welcome hunter --id status',
    'input text --hunter',
    'input key --hunter',
    'assert value --hunter --id password',
    'input hunter',
    'input --hunter text',
  ])('does not repeat what may be a password in "%s"', (line) => {
    expect(parse(line).kind).toBe('usage');
    expect(JSON.stringify(parse(line))).not.toMatch(/hunter/i);
  });
});

it('reads keys and shortcuts, and refuses those that the agent would swallow', () => {
  expect(['PageUp', 'left', 'A', 'f12'].map((name) => keystroke(name).key)).toEqual([
    'XCUIKeyboardKeyPageUp',
    'XCUIKeyboardKeyLeftArrow',
    'A',
    'XCUIKeyboardKeyF12',
  ]);
  expect(hotkey('Cmd+Shift+S')).toEqual({ key: 's', modifierFlags: 16 + 2 });
  expect(hotkey('cmd++')).toEqual({ key: '+', modifierFlags: 16 });
  expect(keystroke('XCUIKeyboardKeyRightShift').key).toBe('XCUIKeyboardKeyRightShift');
  for (const combo of ['XCUIKeyboardKeyRetrun', 'super+a', 'cmd+', 'cmd+nonsense', ''])
    expect(() => hotkey(combo), combo).toThrow(/Unknown/);
  expect(() => hotkey('hunter+2')).toThrow(/^Unknown modifier\. /);
});
