import { DISCOVERY_PATH } from '../format/types.js';

/** An address at which a site may declare an interface for agents. */
export interface Signal {
  id: string;
  path: string;
  weight: number;
  /** How settled the address is. */
  source: 'proposed' | 'convention' | 'deployed' | 'draft';
  detail: string;
}

export const SIGNALS: readonly Readonly<Signal>[] = [
  { id: 'hardwire', path: DISCOVERY_PATH, weight: 30, source: 'proposed', detail: 'Hardwire panel' },
  { id: 'mcp', path: '/.well-known/mcp.json', weight: 15, source: 'convention', detail: 'MCP server description' },
  { id: 'openapi', path: '/openapi.json', weight: 15, source: 'convention', detail: 'OpenAPI description' },
  { id: 'agent-card', path: '/.well-known/agent-card.json', weight: 10, source: 'deployed', detail: 'A2A agent card' },
  { id: 'x402', path: '/.well-known/x402', weight: 5, source: 'deployed', detail: 'x402 payment terms' },
  { id: 'llms', path: '/llms.txt', weight: 5, source: 'convention', detail: 'Site guide for language models' },
];

export const WEBMCP_WEIGHT = 20;
/** The highest score of a site whose robots.txt shuts every agent out. */
export const ROBOTS_CAP = 25;

export const ROBOTS: Signal = {
  id: 'robots',
  path: '/robots.txt',
  weight: 0,
  source: 'convention',
  detail: 'Rules for robots',
};
export const ROOT: Signal = { id: 'root', path: '/', weight: 0, source: 'convention', detail: 'Home page' };
export const WEBMCP: Signal = {
  id: 'webmcp',
  path: '/',
  weight: WEBMCP_WEIGHT,
  source: 'draft',
  detail: 'WebMCP hint in the home page',
};

export interface PageFlags {
  declaresMcpLink: boolean;
  declaresWebMcpMeta: boolean;
  referencesModelContext: boolean;
}

/** Hints found by matching text. A tag ends at the next angle bracket, which keeps the time linear. */
export function pageFlags(html: string): PageFlags {
  const links = html.match(/<link\s[^<>]*>/gi) ?? [];
  const metas = html.match(/<meta\s[^<>]*>/gi) ?? [];
  return {
    declaresMcpLink: links.some((tag) => /\srel\s*=\s*(["'][\w\s-]*)?\balternate\b/i.test(tag) && /mcp/i.test(tag)),
    declaresWebMcpMeta: metas.some((tag) => /\sname\s*=\s*["']?webmcp/i.test(tag)),
    referencesModelContext: /(navigator|document)\.modelContext|provideContext\s*\(/i.test(html),
  };
}
