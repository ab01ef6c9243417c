// These functions run in Chromium, so each stands alone. They go round a form's own properties,
// which a control named "action" or "reset" would hide.

/** What Chromium makes of the page's controls and links. */
export function survey() {
  const forms = [...document.querySelectorAll('form')];
  const ofForm = (form, property) => Reflect.get(HTMLFormElement.prototype, property, form);
  const textsOf = (element) =>
    [element, ...element.querySelectorAll('img')]
      .flatMap((part) => [
        part.textContent,
        ...['value', 'alt', 'title', 'aria-label'].map((a) => part.getAttribute(a)),
      ])
      .map((text) => text?.replace(/\s+/g, ' ').trim())
      .filter(Boolean);
  const numberFor = (input) => {
    const copy = input.cloneNode();
    if (copy.step === 'any') return Number(copy.min) + 0.5;
    copy.stepUp();
    return copy.valueAsNumber;
  };
  const destinationOf = (button) =>
    ['Action', 'Method', 'Enctype'].map((part) =>
      button.hasAttribute(`form${part}`) ? button[`form${part}`] : ofForm(button.form, part.toLowerCase()),
    );

  const controls = [...document.querySelectorAll('input, button, select, textarea')].map((control, index) => {
    const { name, type, value, form } = control;
    const options = control.options && [...control.options].filter((option) => !option.matches(':disabled'));
    const checkable = type === 'checkbox' || type === 'radio';
    const submits = form && (type === 'submit' || type === 'image');
    const chosen = options?.filter((option) => option.selected).map((option) => option.value);
    return {
      index,
      name,
      type,
      value,
      form: forms.indexOf(form),
      disabled: control.matches(':disabled'),
      fixed: type === 'hidden' || (control.readOnly === true && !checkable && type !== 'range' && type !== 'color'),
      choices: options?.map((option) => option.value) ?? (checkable ? [value] : null),
      sends: chosen ?? (checkable && !control.checked ? [] : [value]),
      number: type === 'number' || type === 'range' ? numberFor(control) : null,
      texts: submits ? textsOf(control) : null,
      destination: submits ? destinationOf(control) : null,
    };
  });
  const links = [...document.querySelectorAll('a')].map((link, index) => ({
    index,
    href: link.href,
    texts: textsOf(link),
    scripted: link.matches('[data-method], [data-turbo-method]'),
  }));
  return {
    methods: forms.map((form) => ofForm(form, 'method')),
    controls: controls.filter(({ form, disabled }) => form >= 0 && !disabled),
    links,
  };
}

export type Survey = ReturnType<typeof survey>;
export type Control = Survey['controls'][number];

/** Puts a form back as it was loaded, gives each listed control its values, and presses the button, if it has one. */
export function fillAndPress(formIndex: number, fills: [number, string[]][], buttonIndex: number | null) {
  const form = document.querySelectorAll('form')[formIndex];
  const controls = document.querySelectorAll('input, button, select, textarea');
  const { reset, requestSubmit, setAttribute } = HTMLFormElement.prototype;
  reset.call(form);
  for (const [index, values] of fills) {
    const control = controls[index];
    if (control.type === 'checkbox' || control.type === 'radio') control.checked = values.includes(control.value);
    else if (control.options) {
      control.selectedIndex = -1;
      for (const value of values) {
        [...control.options].find((option) => option.value === value && !option.matches(':disabled')).selected = true;
      }
    } else control.value = values[0] ?? '';
  }
  // Neither validation nor the choice of window changes what is sent.
  setAttribute.call(form, 'novalidate', '');
  setAttribute.call(form, 'target', '_self');
  if (buttonIndex === null) return requestSubmit.call(form);
  controls[buttonIndex].removeAttribute('formtarget');
  controls[buttonIndex].click();
}

export function followLink(index: number) {
  document.querySelectorAll('a')[index].click();
}
