export const TYPE_PREFIX = 'XCUIElementType';
export const SECURE_FIELD = 'SecureTextField';

const roles = (names: string): ReadonlySet<string> => new Set(names.split(' '));

export const WINDOWS = roles('Window Dialog');
/** Take all input to their window while they are up. */
export const MODALS = roles('Sheet Alert Dialog');
/** Drawn above their parent, and not cut off by it. */
export const SURFACES = roles('Window Dialog Sheet Alert Popover Drawer Menu');
export const ROWS = roles('TableRow OutlineRow');
export const WEB_CONTENT = roles('WebView WebArea Browser Link');
const TEXT_INPUTS = roles('TextField SecureTextField SearchField TextView ComboBox');
/** A click sets these off. */
export const PRESSABLE = roles(
  'Button RadioButton CheckBox DisclosureTriangle PopUpButton MenuButton ToolbarButton Switch Toggle Link Tab ' +
    'MenuItem MenuBarItem StatusItem Stepper IncrementArrow DecrementArrow SegmentedControl ColorWell',
);
export const INTERACTIVE: ReadonlySet<string> = new Set([
  ...PRESSABLE,
  ...TEXT_INPUTS,
  ...ROWS,
  ...roles('Slider DatePicker ScrollView'),
]);

/** Accessibility roles whose Mac2 type has another name. */
const AX_ROLES = new Map([
  ['scrollarea', ['scrollview']],
  ['textarea', ['textview']],
  ['webarea', ['webview']],
  ['row', ['tablerow', 'outlinerow']],
  ['column', ['tablecolumn']],
  ['list', ['table', 'collectionview']],
  ['incrementor', ['stepper']],
  ['busyindicator', ['activityindicator']],
  ['datefield', ['datepicker']],
  ['unknown', ['other']],
]);

/** A test for a role written as `Button`, `AXButton` or `XCUIElementTypeButton`, in any letter case. */
export function roleMatcher(written: string): (role: string) => boolean {
  const bare = written.toLowerCase().replace(/^(ax|xcuielementtype)/, '');
  const accepted = [bare, ...(AX_ROLES.get(bare) ?? [])];
  return (role) => bare === 'any' || accepted.includes(role.toLowerCase());
}
