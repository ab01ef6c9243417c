import { expect, test } from 'vitest';
import { runHardwire } from '../../../../src/hardwire/cli/program.js';
import { defineProgram } from '../../../../src/harness/cli/program.js';

const section = (help) =>
  `## ${/^Usage: ([a-z ]+?)(?: [[<]|$)/m.exec(help)[1]}\n\n\`\`\`text\n${help.trim()}\n\`\`\`\n`;
const leaves = (command) => (command.commands.length > 0 ? command.commands.flatMap(leaves) : [command]);

async function hardwireHelp(...words) {
  let help = '';
  const stdout = (text) => {
    help += text;
  };
  await runHardwire([...words, '--help'], { stdout, stderr: stdout });
  return help;
}

// After a change to a flag: npm run test:unit -- --update
test('the reference of the command lines is what their help prints', async () => {
  const portproof = leaves(defineProgram(() => {})).map((command) => command.helpInformation());
  const names = Array.from(
    (await hardwireHelp()).split('Commands:')[1].matchAll(/^ {2}([a-z-]+)/gm),
    ([, name]) => name,
  );
  const hardwire = await Promise.all(names.filter((name) => name !== 'help').map((name) => hardwireHelp(name)));
  const page = [
    '# Command lines\n',
    'Generated from the `--help` of `portproof` and `hardwire`.\n',
    ...[...portproof, ...hardwire].map(section),
  ].join('\n');
  await expect(page).toMatchFileSnapshot('../../../../docs/reference/cli.md');
});
