import type { Panel } from '../../../../hardwire/format/types.js';

/** TOOL-1 to TOOL-5. */
export function toolsOf({ origin, ports }: Panel): object[] {
  return ports.map(({ id, kind, summary, confirmation, parameters }) => {
    const isRead = kind === 'read';
    const approval = confirmation === 'none' ? 'no confirmation' : `requires ${confirmation} confirmation`;
    return {
      name: id.split('-').join('_'),
      description: `${summary} (${origin}; ${isRead ? 'read-only' : kind}, ${approval})`,
      inputSchema: parameters,
      annotations: { readOnlyHint: isRead, idempotentHint: isRead, destructiveHint: !isRead },
    };
  });
}

/** AUDIT-1 and AUDIT-2. */
export function auditOf({ origin, ports }: Panel): object {
  const counts = { readable: 0, mutating: 0, needsUser: 0, needsOwner: 0 };
  const unconfirmed: string[] = [];
  for (const { id, kind, confirmation } of ports) {
    counts[kind === 'read' ? 'readable' : 'mutating']++;
    if (confirmation !== 'none') counts[confirmation === 'user' ? 'needsUser' : 'needsOwner']++;
    else if (kind !== 'read') unconfirmed.push(id);
  }
  return { origin, ports: ports.length, ...counts, unconfirmed };
}
