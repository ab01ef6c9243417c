import type { Problem } from '../../../../hardwire/format/problems.js';
import type { Json } from '../../../../hardwire/format/types.js';
import { isMembers } from '../judge/findings.js';
import { KINDS } from '../judge/panel.js';
import { type Check, panelOf } from './probe.js';
import { names } from './variants.js';

const port = (more: object = {}): Json => ({ id: 'a', kind: 'read', summary: 'S', ...more });

/** A problem on one line, without its wording. */
function lineOf({ code, path, detail, choice }: Problem): string {
  const offer = choice && ` (${choice.given} for ${[choice.allowed].flat().sort().join('|')})`;
  const named = path.endsWith('.kind') ? KINDS : [];
  const explains = detail && named.every((word) => String(detail).includes(word));
  return `${code} at ${path}${offer ?? ''}${explains ? '' : ', unexplained'}`;
}

const lists = (panel: unknown, ...lines: string[]): Check => [
  { name: 'panelProblems', args: [panel] },
  { value: lines.map((line) => `hardwire_${line}`) },
  (value) => (Array.isArray(value) && value.every(isMembers) ? (value as unknown as Problem[]).map(lineOf) : value),
];

/** LIB-12. */
export function problemChecks(): Check[] {
  // Six bytes a unit, once escaped.
  const oversized = panelOf(port({ parameters: { properties: { ['\x01'.repeat(2_800_000)]: { type: 'null' } } } }));
  return [
    lists(panelOf(port())),
    lists(null, 'panel_invalid at '),
    lists({ ...panelOf(), auth: { loginPort: 'a' } }, 'ports_empty at ports', 'schema_invalid at auth.loginPort'),
    lists({ ...panelOf(), auth: {} }, 'ports_empty at ports'),
    lists(panelOf(...names(257).map((id) => port({ id }))), 'ports_invalid at ports'),
    lists(
      {
        ...panelOf(7, port({ id: 'A' }), port({ id: 'A' }), port(), port()),
        origin: 'a.example',
        auth: { notes: 'N' },
      },
      'origin_invalid at origin',
      'port_invalid at ports[0]',
      'schema_invalid at ports[1].id',
      'schema_invalid at ports[2].id',
      'port_duplicate at ports',
      'schema_invalid at auth.notes (notes for loginPort|note)',
    ),
    lists(
      panelOf(
        port({
          kind: 'wirte',
          confirmation: 0,
          preconditions: 'a',
          expects: { type: 0, description: '' },
          endpoint: 0,
        }),
      ),
      `port_invalid at ports[0].kind (wirte for ${KINDS.toSorted().join('|')})`,
      'port_invalid at ports[0].confirmation',
      'port_invalid at ports[0].preconditions',
      'schema_invalid at ports[0].expects.type',
      'schema_invalid at ports[0].endpoint',
    ),
    lists(oversized, 'panel_invalid at '),
    lists({ ...oversized, title: '' }, 'schema_invalid at title'),
  ];
}
