import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { listed, summarize } from '../tree/listing.js';
import { hasChanged, pairTrees } from '../tree/pairing.js';
import { parseTree, type Tree } from '../tree/tree.js';
import { type Artifact, type Step, type Trace, UNFINISHED } from './manifest.js';

const STYLE = `
:root { color-scheme: light dark; --line: #8885; --good: light-dark(#146c2e, #6fd58b); --bad: light-dark(#b3261e, #ff8a80) }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 80rem; margin: 2rem auto; padding: 0 1rem }
section { border-top: 1px solid var(--line); padding: .5rem 0 1rem }
h2 { font-size: 1.1rem; margin: .5rem 0 } small { font-weight: normal; opacity: .8 }
pre, code { font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere }
.shots { display: grid; grid-template-columns: repeat(auto-fit, minmax(18rem, 1fr)); gap: 1rem; margin: .75rem 0 }
figure { margin: 0 } img { width: 100%; border: 1px solid var(--line) }
.ok, ins { color: var(--good) } .failed, del { color: var(--bad) } ins, del { text-decoration: none }`;

/** A longer diff starts folded. */
const OPEN_DIFF_LINES = 30;

const html = (text: unknown): string => String(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Looked up by name in the trace's own folder: traces get moved, and a manifest must not point at other files. */
function artifactPath({ folder }: Trace, step: Step, artifact: Artifact): string | undefined {
  const recorded = step.artifacts[artifact];
  const path = recorded ? join(folder, 'steps', basename(recorded)) : undefined;
  return path && existsSync(path) ? path : undefined;
}

function readTree(path: string | undefined): Tree | undefined {
  try {
    return path ? parseTree(readFileSync(path, 'utf8')) : undefined;
  } catch {
    return undefined;
  }
}

function treeDiff(before: Tree | undefined, after: Tree | undefined): string {
  if (!before || !after) return '<p>No tree diff: a tree is missing.</p>';
  const origins = pairTrees(before, after);
  const kept = new Set(origins.values());
  const removal = (line: string): string => `<del>- ${html(line)}</del>`;
  const addition = (line: string): string => `<ins>+ ${html(line)}</ins>`;
  const lines = listed(before).flatMap((node) => (kept.has(node) ? [] : [removal(summarize(node))]));
  for (const node of listed(after)) {
    const origin = origins.get(node);
    if (!origin) lines.push(addition(summarize(node)));
    else if (hasChanged(origin, node)) lines.push(removal(summarize(origin)), addition(summarize(node)));
  }
  if (lines.length === 0) return '<p>No element changed.</p>';
  const open = lines.length <= OPEN_DIFF_LINES ? ' open' : '';
  return `<details${open}><summary>Tree diff, ${lines.length} lines</summary><pre>${lines.join('\n')}</pre></details>`;
}

function section(trace: Trace, step: Step, page: string): string {
  const figure = (caption: string, artifact: Artifact): string => {
    const path = artifactPath(trace, step, artifact);
    if (!path) return `<figure><figcaption>${caption}: no image</figcaption></figure>`;
    const url = html(relative(dirname(page), path).split(sep).map(encodeURIComponent).join('/'));
    const image = `<img src="${url}" loading="lazy" alt="The screen ${caption.toLowerCase()} step ${step.index}">`;
    return `<figure><figcaption>${caption}</figcaption><a href="${url}">${image}</a></figure>`;
  };
  const { session, allow_dangerous, ...args } = step.args;
  const outcome = step.ok
    ? '<span class="ok">ok</span>'
    : `<span class="failed">${html(step.error?.code ?? 'failed')}</span>`;
  const notes = [`${step.duration_ms} ms`, step.started_at, !step.replayable && 'not replayable', step.secret?.env];
  const [before, after] = (['before_tree', 'after_tree'] as const).map((name) =>
    readTree(artifactPath(trace, step, name)),
  );
  return `<section id="step-${step.index}">
<h2>${step.index}. ${html(step.command)} ${outcome} <small>${html(notes.filter(Boolean).join(' · '))}</small></h2>
<code>${html(JSON.stringify(args))}</code>
${step.error?.message ? `<p class="failed">${html(step.error.message)}</p>` : ''}
<div class="shots">${figure('Before', 'before_screenshot')}${figure('After', 'after_screenshot')}</div>
${treeDiff(before, after)}
</section>`;
}

/** A page without scripts, to be saved at `page`. It links to the trace's images. */
export function renderViewer(trace: Trace, page: string): string {
  const { trace_id, steps } = trace;
  const failures = steps.filter(({ ok }) => !ok).map(({ index }) => `<a href="#step-${index}">${index}</a>`);
  const facts = [`${steps.length} steps`, trace.frontmost_app, trace.backend, trace.created_at].filter(Boolean);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'">
<title>Trace ${html(trace_id)}</title>
<style>${STYLE}</style>
<h1>Trace ${html(trace_id)}</h1>
<p>${html(facts.join(' · '))}</p>
${failures.length > 0 ? `<p class="failed">Failed steps: ${failures.join(', ')}</p>` : ''}
${trace.unfinished ? `<p class="failed">${UNFINISHED}</p>` : ''}
${steps.map((step) => section(trace, step, page)).join('\n')}
</html>
`;
}
