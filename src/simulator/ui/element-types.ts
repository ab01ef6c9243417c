/** XCUIElementType, in the order of its numeric values. */
// biome-ignore format: one name a line would hide that this is a numbered list
export const ELEMENT_TYPES = [
  'Any', 'Other', 'Application', 'Group', 'Window', 'Sheet', 'Drawer', 'Alert', 'Dialog', 'Button',
  'RadioButton', 'RadioGroup', 'CheckBox', 'DisclosureTriangle', 'PopUpButton', 'ComboBox', 'MenuButton', 'ToolbarButton', 'Popover', 'Keyboard',
  'Key', 'NavigationBar', 'TabBar', 'TabGroup', 'Toolbar', 'StatusBar', 'Table', 'TableRow', 'TableColumn', 'Outline',
  'OutlineRow', 'Browser', 'CollectionView', 'Slider', 'PageIndicator', 'ProgressIndicator', 'ActivityIndicator', 'SegmentedControl', 'Picker', 'PickerWheel',
  'Switch', 'Toggle', 'Link', 'Image', 'Icon', 'SearchField', 'ScrollView', 'ScrollBar', 'StaticText', 'TextField',
  'SecureTextField', 'DatePicker', 'TextView', 'Menu', 'MenuItem', 'MenuBar', 'MenuBarItem', 'Map', 'WebView', 'IncrementArrow',
  'DecrementArrow', 'Timeline', 'RatingIndicator', 'ValueIndicator', 'SplitGroup', 'Splitter', 'RelevanceIndicator', 'ColorWell', 'HelpTag', 'Matte',
  'DockItem', 'Ruler', 'RulerMarker', 'Grid', 'LevelIndicator', 'Cell', 'LayoutArea', 'LayoutItem', 'Handle', 'Stepper',
  'Tab', 'TouchBar', 'StatusItem',
] as const;

export type ElementType = (typeof ELEMENT_TYPES)[number];

const types = (...names: ElementType[]): ReadonlySet<ElementType> => new Set(names);

export const WINDOWS = types('Window', 'Dialog', 'Alert');
export const FIELDS = types('TextField', 'SecureTextField', 'SearchField', 'TextView', 'ComboBox');
export const TOGGLES = types('CheckBox', 'Switch', 'Toggle', 'DisclosureTriangle');
// biome-ignore format: a list of words
export const BUTTONS = types(
  'Button', 'RadioButton', 'PopUpButton', 'MenuButton', 'ToolbarButton', 'Link', 'Tab', 'Stepper', 'ColorWell',
  'MenuItem', 'MenuBarItem', 'StatusItem', ...TOGGLES,
);
/** Real ones say `enabled="false"`, and work all the same. */
export const SAY_DISABLED = types('Application', ...WINDOWS, 'Sheet', 'Group', 'TextView', 'TouchBar');
