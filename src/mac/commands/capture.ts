import { resolve } from 'node:path';
import type { Frame } from '../backend/backend.js';
import { type Fields, invalid } from '../contract/error.js';
import { CHOICE, LOCATOR_FLAGS } from '../contract/params.js';
import type { Desktop, Located } from '../desktop/desktop.js';
import { saveFile } from '../desktop/files.js';
import { refsOf } from '../desktop/refs.js';
import { locatorOf } from '../elements/locator.js';
import { isBehindSheet, mayBeCovered, notActionable } from '../elements/readiness.js';
import { locate } from '../elements/search.js';
import { snapshotHeader, takeSnapshot } from '../elements/snapshot.js';
import { handleOf } from '../elements/target.js';
import { centerOf, intersect, isEmpty } from '../tree/geometry.js';
import type { Picture } from '../tree/picture.js';
import { INTERACTIVE } from '../tree/roles.js';
import { nameOf, type Tree, visiblePart } from '../tree/tree.js';
import { type Command, command } from './definition.js';

function parseRect(text: string): Frame {
  const numbers = /^\s*(-?\d+)\s*,\s*(-?\d+)\s*,\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number);
  const [x = 0, y = 0, width = 0, height = 0] = numbers ?? [];
  if (width === 0 || height === 0) throw invalid('--rect must be x,y,width,height in whole points, with a size.');
  return { x, y, width, height };
}

/** Marks the controls that a click could reach. */
function annotate(desktop: Desktop, tree: Tree, picture: Picture, region?: Frame): Fields {
  const issue = takeSnapshot(desktop, tree);
  const refOf = refsOf(issue);
  const marks = issue.nodes
    .filter((node) => node.visible && INTERACTIVE.has(node.role) && node.role !== 'ScrollView')
    .map((node) => ({ node, area: intersect(visiblePart(node), region ?? node.frame) }))
    .filter(({ node, area }) => !isEmpty(area) && !isBehindSheet(node) && !mayBeCovered(tree, node, centerOf(area)));
  for (const { area } of marks) picture.outline(area);
  // Inner elements come later in the tree, and get the first choice of place.
  for (const { node, area } of marks.toReversed()) picture.tag(area, refOf(node), region?.x ?? 0);
  return {
    snapshot_id: snapshotHeader(issue).snapshot_id,
    annotations: marks.map(({ node }) => ({
      ref: refOf(node),
      role: node.role,
      name: nameOf(node) || null,
      frame: node.frame,
    })),
  };
}

interface Shot {
  element?: Located;
  rect?: Frame;
  annotated?: boolean;
}

async function shoot(desktop: Desktop, { element, rect, annotated }: Shot): Promise<[png: Buffer, more: Fields]> {
  if (element && !element.node.visible) throw notActionable(element.node, 'is out of view', 'Bring it into view.');
  if (!rect && !annotated) {
    const handle = element && (await handleOf(desktop, element));
    return [await desktop.request((backend) => backend.screenshot(handle)), {}];
  }
  const tree = annotated ? (element?.tree ?? (await desktop.tree())) : undefined;
  const png = await desktop.request((backend) => backend.screenshot());
  const screen = await desktop.read((backend) => backend.screen());
  const picture = new (await import('../tree/picture.js')).Picture(png, screen);
  const region = element ? visiblePart(element.node) : rect;
  const more = tree ? annotate(desktop, tree, picture, region) : {};
  return [picture.encode(region), more];
}

export const CAPTURE_COMMANDS: Command[] = [
  command({
    name: 'capture.screenshot',
    safety: 'SAFE',
    summary: 'Take a PNG of the main display, a region or an element.',
    params: {
      path: {
        type: 'string',
        positional: true,
        output: true,
        metavar: 'PATH',
        description: 'Default: screenshot.png. Only a PNG is replaced.',
      },
      ref: { type: 'string', flag: 'element', metavar: 'TARGET', description: 'Only this ref or locator text.' },
      ...LOCATOR_FLAGS,
      ...CHOICE,
      rect: { type: 'string', metavar: 'X,Y,W,H', description: 'Only this region: x,y,width,height in points.' },
      annotate: { type: 'boolean', description: 'Draw fresh refs on the controls.' },
    },
    returns: 'path, size_bytes; with --annotate: snapshot_id, annotations: [{ref, role, name, frame}]',
    async onDesktop(desktop, args, { caller }) {
      const rect = args.rect === undefined ? undefined : parseRect(args.rect);
      const ofElement = ['ref', ...Object.keys(LOCATOR_FLAGS)].some((key) => key in args);
      if (rect && ofElement) throw invalid('Give an element or --rect, not both.');
      const element = ofElement ? await locate(desktop, locatorOf(args)) : undefined;
      const [png, more] = await shoot(desktop, { element, rect, annotated: args.annotate });
      if (caller.confined) return { png_base64: png.toString('base64'), size_bytes: png.length, ...more };
      const path = resolve(caller.cwd, args.path ?? 'screenshot.png');
      await saveFile(path, png, { kind: { name: 'a PNG', opening: /^\x89PNG/ } });
      return { path, size_bytes: png.length, ...more };
    },
  }),
  command({
    name: 'capture.ui-tree',
    safety: 'SAFE',
    summary: "Give the app's whole accessibility tree as XML.",
    params: {
      path: {
        type: 'string',
        positional: true,
        output: true,
        nonEmpty: true,
        metavar: 'PATH',
        description: 'Save it here. Only a page source is replaced.',
      },
    },
    returns: 'ui_tree; with PATH: path, size_bytes',
    async onDesktop(desktop, args, { caller }) {
      const { xml } = await desktop.tree();
      if (args.path === undefined) return { ui_tree: xml };
      const path = resolve(caller.cwd, args.path);
      await saveFile(path, xml, {
        kind: { name: 'a page source', opening: /^(<\?xml[^>]*>)?\s*<XCUIElementTypeApplication/ },
      });
      return { path, size_bytes: Buffer.byteLength(xml) };
    },
  }),
];
