import { MacError } from '../contract/error.js';
import { sameElement } from '../tree/fingerprint.js';
import { nameOf, type Tree, type UiNode } from '../tree/tree.js';

/** Older refs expire, which keeps memory flat however long a session runs. */
const KEPT_ISSUES = 32;
/** Outdated ones are kept only to name their elements in an error. */
const KEPT_OUTDATED = 3;

/** Consecutive refs, given out together for nodes of one tree. */
export interface Issue {
  generation: number;
  app: string;
  tree: Tree;
  nodes: UiNode[];
  first: number;
  outdated: boolean;
}

const REASONS = {
  mutated: 'an action has been taken since it was issued',
  changed: 'the element, its row or its place has changed',
  expired: 'it is too old',
};

export function isRef(text: string): boolean {
  return /^e\d+$/.test(text);
}

export function refAt({ first }: Issue, position: number): string {
  return `e${first + position}`;
}

export function refsOf(issue: Issue): (node: UiNode) => string {
  const positions = new Map(issue.nodes.map((node, position) => [node, position]));
  return (node) => refAt(issue, positions.get(node) as number);
}

function stale(ref: string, reason: keyof typeof REASONS, node?: UiNode): MacError {
  return new MacError('ELEMENT_REFERENCE_STALE', `Ref ${ref} is stale: ${REASONS[reason]}.`, {
    details: { ref, cached_name: (node && nameOf(node)) || null, cached_role: node?.role ?? null, reason },
  });
}

/** A session's refs. No number is given out twice. */
export class Refs {
  #issues: Issue[] = [];
  #next = 0;
  #generation = 0;
  /** The last issue for a whole tree, which a diff starts from. */
  lastSnapshot: Issue | undefined;

  issue(app: string, tree: Tree, nodes: UiNode[]): Issue {
    const issue = { generation: ++this.#generation, app, tree, nodes, first: this.#next, outdated: false };
    this.#next += nodes.length;
    const kept = this.#issues.filter(
      ({ outdated, generation }) => !outdated || issue.generation - generation <= KEPT_OUTDATED,
    );
    this.#issues = [...kept, issue].slice(-KEPT_ISSUES);
    return issue;
  }

  /** Makes the refs into one app stale, or all refs. */
  outdate(app?: string): void {
    for (const issue of this.#issues) issue.outdated ||= app === undefined || issue.app === app;
  }

  /** Fails at once if the ref cannot be good. Otherwise gives the check to make against the live tree. */
  claim(ref: string): (live: Tree) => UiNode {
    const number = Number(ref.slice(1));
    if (number >= this.#next) {
      throw new MacError('ELEMENT_NOT_FOUND', `Ref ${ref} was never issued in this session.`, { details: { ref } });
    }
    const issue = this.#issues.findLast(({ first }) => first <= number);
    const node = issue?.nodes[number - issue.first];
    if (!issue || !node) throw stale(ref, 'expired');
    if (issue.outdated) throw stale(ref, 'mutated', node);
    return (live) => {
      const same = sameElement(issue.tree, node, live);
      if (!same) throw stale(ref, 'changed', node);
      return same;
    };
  }
}
