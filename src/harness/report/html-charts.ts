import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { Markup, markup } from './markup.js';
import type { Chart } from './view.js';

type Of<Type extends Chart['type']> = Extract<Chart, { type: Type }>;

// An SVG that is scaled down gets unreadable text, so each chart is drawn for a phone and for a desk.
const WIDTHS = { narrow: 320, wide: 500 };
const ROW_HEIGHT = 36;
const BAR_INSETS = { insetTop: 18, insetBottom: 4 };
const BIN_WIDTH = 5;
/** Past this ratio of largest to smallest, a linear axis would leave the small values at zero. */
const LINEAR_SPREAD = 30;

function seriesColor({ series }: Of<'stack'>, index: number): string {
  const tone = series[index]?.tone;
  const earlier = series.slice(0, index).filter((each) => each.tone === tone).length;
  if (!tone) return `var(--series-${earlier})`;
  return earlier === 0 ? `var(--${tone}-fill)` : `var(--${tone})`;
}

/** Labels stand above their bars, which leaves the whole width to the data. */
function rowFrame(labels: string[], axis: Plot.ScaleOptions): Plot.PlotOptions & { marks: Plot.Markish[] } {
  return {
    height: labels.length * ROW_HEIGHT + 40,
    marginTop: 36,
    marginBottom: 4,
    marginLeft: axis.type === 'log' ? 20 : 10,
    x: { ...axis, axis: 'top', grid: true, nice: true },
    y: { type: 'band', axis: null, domain: labels.map((_, row) => row), padding: 0 },
    marks: [Plot.text(labels, { y: (_, row) => row, text: (label) => label, frameAnchor: 'left', dy: -9, dx: 3 })],
  };
}

function histogram({ values, axis, counted }: Of<'histogram'>): Plot.PlotOptions {
  const bins = Array.from({ length: 100 / BIN_WIDTH }, (_, index) => ({ from: index * BIN_WIDTH, count: 0 }));
  for (const value of values) {
    const bin = bins[Math.min(bins.length - 1, Math.floor(value / BIN_WIDTH))];
    if (bin) bin.count++;
  }
  const filled = bins.filter(({ count }) => count > 0);
  return {
    height: 240,
    marginTop: 28,
    marginBottom: 38,
    x: { label: axis, domain: [0, 100], ticks: 5 },
    y: { label: counted, grid: true, ticks: Math.min(5, Math.max(...bins.map(({ count }) => count))), tickFormat: 'd' },
    marks: [
      Plot.rectY(filled, {
        x1: 'from',
        x2: ({ from }) => from + BIN_WIDTH,
        y1: 0,
        y2: 'count',
        fill: 'var(--series-0)',
        insetLeft: 1,
      }),
      Plot.text(filled, { x: ({ from }) => from + BIN_WIDTH / 2, y: 'count', text: 'count', dy: -8 }),
      Plot.ruleY([0]),
    ],
  };
}

function stack(chart: Of<'stack'>): Plot.PlotOptions {
  const { marks, ...frame } = rowFrame(
    chart.rows.map(({ label }) => label),
    { label: chart.axis, ticks: 5 },
  );
  const parts = chart.rows.flatMap(({ values }, row) =>
    values.map((value, index) => ({ row, value, color: seriesColor(chart, index) })),
  );
  const bars = Plot.barX(parts, { y: 'row', x: 'value', fill: 'color', ...BAR_INSETS });
  return { ...frame, color: { type: 'identity' }, marks: [...marks, bars] };
}

function range({ rows, axis }: Of<'range'>): Plot.PlotOptions {
  const spread = Math.max(...rows.map(({ high }) => high)) / Math.min(...rows.map(({ low }) => low));
  const { marks, ...frame } = rowFrame(
    rows.map(({ label }) => label),
    spread > LINEAR_SPREAD
      ? { label: `${axis}, logarithmic`, type: 'log', ticks: 3, tickFormat: '~g' }
      : { label: axis, zero: true, ticks: 5 },
  );
  const line = { y: (_: unknown, row: number) => row, x1: 'low', stroke: 'var(--series-0)', dy: 7 };
  return {
    ...frame,
    marks: [
      ...marks,
      Plot.ruleY(rows, { ...line, x2: 'high', strokeWidth: 1.5 }),
      Plot.ruleY(rows, { ...line, x2: 'middle', strokeWidth: 6 }),
      Plot.dot(rows, { y: line.y, x: 'low', dy: line.dy, r: 4, fill: 'currentColor' }),
    ],
  };
}

/** From zero, so that a flat line looks flat. */
function line({ points, axis, counted }: Of<'line'>): Plot.PlotOptions {
  const channels = { x: 'x', y: 'y', stroke: 'var(--series-0)' };
  return {
    height: 240,
    marginTop: 28,
    marginBottom: 38,
    x: { label: axis, zero: true, ticks: 5 },
    y: { label: counted, zero: true, nice: true, grid: true, ticks: 5 },
    marks: [Plot.lineY(points, { ...channels, marker: 'dot' }), Plot.ruleY([0])],
  };
}

function optionsOf(chart: Chart): Plot.PlotOptions {
  if (chart.type === 'line') return line(chart);
  if (chart.type === 'histogram') return histogram(chart);
  return chart.type === 'stack' ? stack(chart) : range(chart);
}

function legend(chart: Of<'stack'>): Markup {
  const keys = chart.series.map(
    ({ name }, index) => markup`<li><i style="background:${seriesColor(chart, index)}"></i>${name}</li>`,
  );
  return markup`<ul class="legend">${keys}</ul>`;
}

/** Draws a chart as inline SVG, so that the page needs no script for it. A chart without data is left out. */
export function chartHtml(chart: Chart): Markup | false {
  const data = 'rows' in chart ? chart.rows : 'values' in chart ? chart.values : chart.points;
  if (data.length === 0) return false;
  const { document } = parseHTML('<html></html>');
  const drawings = Object.entries(WIDTHS).map(([size, width]) => {
    const svg = Plot.plot({
      ...optionsOf(chart),
      document,
      width,
      ariaLabel: chart.title,
      style: { fontSize: '12px' },
    });
    svg.setAttribute('role', 'img');
    // The chart is one image; the library's labels on its parts ("rule", "bar") would only be noise.
    for (const part of svg.querySelectorAll('g')) part.removeAttribute('aria-label');
    return markup`<div class="${size}">${new Markup(svg.outerHTML)}</div>`;
  });
  return markup`<figure class="card"><figcaption><h3>${chart.title}</h3>${chart.note && markup`<p class="note">${chart.note}</p>`}</figcaption>
${chart.type === 'stack' && legend(chart)}${drawings}</figure>`;
}
