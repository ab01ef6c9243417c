import { expect, test } from 'vitest';
import { hideIn, hider, revealIn } from '../../../../src/harness/observe/trial/secrets.js';
import { parseSignIn } from '../../../../src/harness/observe/trial/sign-in.js';

test('a variable is taken whole, whatever it holds', () => {
  expect(parseSignIn('/login?user=a+b@example.com&word=$P', { P: 'a&b=c%20 $Q' })).toEqual({
    path: '/login',
    pairs: [
      { name: 'user', value: 'a+b@example.com', secret: false },
      { name: 'word', value: 'a&b=c%20 $Q', secret: true },
    ],
  });
});

test.each(['login?user=ada', '/login', '//other.example/login?user=ada', '/login?password=$UNSET'])(
  '%s is a usage error',
  (text) => expect(() => parseSignIn(text, {})).toThrow(expect.objectContaining({ code: 'portproof_usage' })),
);

test('a password with a $ in it is not quoted by the error', () => {
  expect(() => parseSignIn('/login?password=pa$sword9', {})).toThrow(/^(?!.*sword9).*not set/);
});

test('a password is hidden as typed, in an address and in a page', () => {
  const seen = { url: '/in?w=s3+cr%26t', lines: ['s3 cr&t', '<b>s3 cr&amp;t</b>', 's3%20cr%26t'] };
  expect(JSON.stringify(hideIn(seen, hider(['s3 cr&t'], '/in'), 's3 cr&t'))).not.toContain('s3');
});

test('an address that has the password as a word still opens', () => {
  const task = { route: [{ open: '/demo/plots' }] };
  expect(revealIn(hideIn(task, hider(['demo'], '/in'), 'demo'), 'demo')).toEqual(task);
});
