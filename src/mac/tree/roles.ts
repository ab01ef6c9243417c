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
export const MENU_OWNERS = roles('MenuBarItem MenuItem StatusItem');
/** A click changes their value. */
export const TOGGLES = roles('CheckBox Switch Toggle DisclosureTriangle RadioButton');
export const TEXT_INPUTS = roles('TextField SecureTextField SearchField TextView ComboBox');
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

/** Only these mean it when they say that they are disabled. Editable text views, groups and windows say so too. */
export const CONTROLS: ReadonlySet<string> = new Set([
  ...PRESSABLE,
  ...roles('TextField SecureTextField SearchField ComboBox Slider DatePicker'),
]);
const ALL = [
  ...INTERACTIVE,
  ...SURFACES,
  ...WEB_CONTENT,
  ...roles(
    'Any Other Application Group RadioGroup Keyboard Key NavigationBar TabBar TabGroup Toolbar StatusBar Table ' +
      'TableColumn Outline CollectionView PageIndicator ProgressIndicator ActivityIndicator Picker PickerWheel ' +
      'Image Icon ScrollBar StaticText MenuBar Map Timeline RatingIndicator ValueIndicator SplitGroup Splitter ' +
      'RelevanceIndicator HelpTag Matte DockItem Ruler RulerMarker Grid LevelIndicator Cell LayoutArea ' +
      'LayoutItem Handle TouchBar',
  ),
];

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

/** The types meant by a role written as `Button`, `AXButton` or `XCUIElementTypeButton`, in any letter case. */
export function typesNamed(written: string): ReadonlySet<string> {
  const bare = written.toLowerCase().replace(/^(ax|xcuielementtype)/, '');
  const accepted = [bare, ...(AX_ROLES.get(bare) ?? [])];
  return new Set(ALL.filter((role) => bare === 'any' || accepted.includes(role.toLowerCase())));
}
