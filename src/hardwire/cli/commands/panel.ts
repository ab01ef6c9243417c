import { auditPanel } from '../../format/audit.js';
import { toolsListResponse } from '../../format/compile.js';
import { HardwireError } from '../../format/error.js';
import { normalizePanel, panelDigest, panelProblems } from '../../format/panel.js';
import type { CommandDefinition } from '../io/command.js';
import { errorLine, refusal } from '../io/refusal.js';
import { suggest } from '../io/suggest.js';
import { count, table } from '../io/text.js';

export const validate: CommandDefinition = {
  usage: 'validate <panel>',
  description: 'check a panel, and list every problem',
  async run({ inputs }, path: string) {
    const input = await inputs.json(path);
    const problems = panelProblems(input).map(({ choice, ...problem }) => ({
      ...problem,
      suggestion: choice && suggest(choice.given, choice.allowed),
    }));
    const errors = problems.map(
      ({ code, path, detail, suggestion }) =>
        new HardwireError(code, path, suggestion ? `${detail}; did you mean "${suggestion}"?` : detail),
    );
    if (errors[0]) {
      const first = refusal(errors[0]);
      return { ...first, json: { ...first.json, problems }, errors: errors.map(errorLine) };
    }
    const panel = normalizePanel(input);
    return { json: panel, lines: [`valid: ${panel.origin}, ${count(panel.ports.length, 'port')}`, panelDigest(panel)] };
  },
};

export const audit: CommandDefinition = {
  usage: 'audit <panel>',
  description: "count a panel's ports by effect and confirmation",
  async run({ inputs }, path: string) {
    const json = auditPanel(await inputs.panel(path));
    const rows = [
      ['read', `${json.readable}`],
      ['mutating', `${json.mutating}`],
      ['confirmed by the user', `${json.needsUser}`],
      ['confirmed by the owner', `${json.needsOwner}`],
      ['unconfirmed mutations', json.unconfirmed.join(', ') || 'none'],
    ];
    return { json, lines: [`${json.origin}: ${count(json.ports, 'port')}`, ...table(rows)] };
  },
};

export const compile: CommandDefinition = {
  usage: 'compile <panel>',
  description: "describe a panel's ports as MCP tools",
  async run({ inputs }, path: string) {
    const json = toolsListResponse(await inputs.panel(path));
    const rows = json.tools.map(({ name, description }) => [name, description]);
    return { json, lines: [count(rows.length, 'tool'), ...table(rows)] };
  },
};
