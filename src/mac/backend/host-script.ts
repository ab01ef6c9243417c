/** JavaScript for Automation. The text never varies: the question arrives as an argument, and its input as JSON. */
export const SCRIPT = `
ObjC.import('AppKit');
ObjC.import('ApplicationServices');
function run(argv) {
  const workspace = $.NSWorkspace.sharedWorkspace;
  const describe = (app) => ({
    name: ObjC.unwrap(app.localizedName) || '',
    bundle_id: ObjC.unwrap(app.bundleIdentifier) || '',
  });
  const isRegular = (app) => Number(app.activationPolicy) === 0;
  const board = $.NSPasteboard.generalPasteboard;
  const input = () => {
    const data = $.NSFileHandle.fileHandleWithStandardInput.readDataToEndOfFile;
    return JSON.parse($.NSString.alloc.initWithDataEncoding(data, $.NSUTF8StringEncoding).js);
  };
  const readItem = (item) => Object.fromEntries(ObjC.deepUnwrap(item.types).flatMap((type) => {
    const data = item.dataForType(type);
    return data.isNil() ? [] : [[type, data.base64EncodedStringWithOptions(0).js]];
  }));
  const makeItem = (types) => {
    const item = $.NSPasteboardItem.alloc.init;
    for (const [type, data] of Object.entries(types)) {
      item.setDataForType($.NSData.alloc.initWithBase64EncodedStringOptions(data, 0), type);
    }
    return item;
  };
  const textsAt = (frame) => (element) => {
    const [[x, y], [width, height]] = [element.position() || [], element.size() || []];
    if (x > frame.x + frame.width || y > frame.y + frame.height || x + width < frame.x || y + height < frame.y) return [];
    const isNear = Object.entries({ x, y, width, height }).every(([key, at]) => Math.abs(at - frame[key]) <= 1);
    const own = isNear ? [element.value()].filter((value) => typeof value === 'string') : [];
    return [...own, ...element.uiElements().flatMap(textsAt(frame))];
  };
  const answers = {
    'running-apps': () => ObjC.unwrap(workspace.runningApplications).filter(isRegular).map(describe),
    'frontmost-app': () => describe(workspace.frontmostApplication),
    accessibility: () => Boolean($.AXIsProcessTrusted()),
    clipboard: () => ObjC.unwrap(board.pasteboardItems).map(readItem),
    'set-clipboard': () => {
      const items = input().map(makeItem);
      board.clearContents;
      return items.length === 0 || Boolean(board.writeObjects($(items)));
    },
    'whole-text': () => {
      const { bundle_id, frame } = input();
      const [owner] = Application('System Events').processes.whose({ bundleIdentifier: bundle_id })();
      return owner.windows().flatMap(textsAt(frame));
    },
  };
  return JSON.stringify(answers[argv[0]]());
}`;
