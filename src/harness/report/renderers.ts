import { formatJson } from '../../platform/files.js';
import type { ReportView } from './view.js';

interface Renderer {
  describe: string;
  /** `document` is what the view was made from. */
  render(view: ReportView, document: unknown): Promise<string>;
}

/** By the name of their flag. Each loads on use, since the plotting library is slow to import. */
export const RENDERERS = {
  out: { describe: 'the JSON report', render: async (_, document) => formatJson(document) },
  html: {
    describe: 'one self-contained HTML page',
    render: async (view) => (await import('./html-page.js')).renderHtml(view),
  },
  junit: { describe: 'JUnit XML', render: async (view) => (await import('./junit.js')).renderJunit(view) },
  markdown: {
    describe: 'a Markdown summary',
    render: async (view) => (await import('./markdown.js')).renderMarkdown(view),
  },
  badge: { describe: 'an SVG badge', render: async (view) => (await import('./badge.js')).renderBadge(view) },
} satisfies Record<string, Renderer>;

export type ReportFormat = keyof typeof RENDERERS;
