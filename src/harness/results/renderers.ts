import { formatJson } from '../../platform/files.js';
import type { Report } from './report.js';

interface Renderer {
  describe: string;
  render(report: Report): Promise<string>;
}

/** By the name of their flag. Each loads on use, since the plotting library is slow to import. */
export const RENDERERS = {
  out: { describe: 'the JSON report', render: async (report) => formatJson(report) },
  html: {
    describe: 'one self-contained HTML page',
    render: async (report) => (await import('../report/html/page.js')).renderHtml(report),
  },
  junit: { describe: 'JUnit XML', render: async (report) => (await import('../report/junit.js')).renderJunit(report) },
  markdown: {
    describe: 'a Markdown summary',
    render: async (report) => (await import('../report/markdown.js')).renderMarkdown(report),
  },
  badge: {
    describe: 'an SVG badge',
    render: async (report) => (await import('../report/badge.js')).renderBadge(report),
  },
} satisfies Record<string, Renderer>;

export type ReportFormat = keyof typeof RENDERERS;

/** Renders a report as `html`, `junit`, `markdown`, `badge`, or as JSON with `out`. */
export function renderReport(report: Report, format: ReportFormat): Promise<string> {
  return RENDERERS[format].render(report);
}
