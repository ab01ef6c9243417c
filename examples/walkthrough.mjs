// From a page to a reviewed panel, MCP tools and a verified trace. Nothing here uses the network.
import { readFileSync } from 'node:fs';
import {
  auditPanel,
  buildTrace,
  compilePanel,
  diffPanels,
  inferFromHtml,
  normalizePanel,
  toPanelDraft,
  verifyTrace,
} from 'portproof/hardwire';

const read = (name) => readFileSync(new URL(`shop/${name}`, import.meta.url), 'utf8');

const draft = toPanelDraft(inferFromHtml(read('page.html'), { origin: 'https://seeds.example' }));
console.log('1. Drafted from the page:', draft.ports.map(({ id, kind }) => `${id} (${kind})`).join(', '));

const panel = normalizePanel(JSON.parse(read('hardwire.panel.json')));
const { ports, needsUser, needsOwner } = auditPanel(panel);
console.log(`2. Reviewed panel: ${ports} ports; the user confirms ${needsUser}, the owner ${needsOwner}`);

console.log(
  '3. MCP tools:',
  compilePanel(panel)
    .map(({ name }) => name)
    .join(', '),
);

const trace = buildTrace({ panel, port: 'sign-in', params: { email: 'a@seeds.example', password: 'tulip-bulb' } });
console.log('4. Traced arguments:', JSON.stringify(trace.params));
console.log('5. The trace verifies:', verifyTrace(trace, { panel }));
console.log('6. An edited one verifies:', verifyTrace({ ...trace, actor: 'owner' }, { panel }));

const lax = { ...panel, ports: panel.ports.map((port) => ({ ...port, kind: 'read' })) };
const { changes } = diffPanels(panel, lax);
console.log('7. Calling every port a read:', changes.map(({ severity, port }) => `${severity} ${port}`).join(', '));
