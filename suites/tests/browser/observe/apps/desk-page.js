// The page of desk.mjs. One listener on the document serves every control.
const post = (path, body) =>
  fetch(`/api/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${localStorage.bearer ?? ''}` },
    body: JSON.stringify(body),
  }).then((reply) => reply.json());
const call = (method, values) => post('query', { method, ...values });
const send = (method, values) => call(method, values).then(draw);
const typedIn = (id) => document.getElementById(id).value;
const button = (act, label) => `<button type="button" data-act="${act}">${label}</button>`;
const show = (html) => document.querySelector('main').insertAdjacentHTML('beforeend', html);

const VIEWS = {
  '#/': ({ crates }) => {
    const rows = crates.map(
      ({ id, name }) => `<li data-id="${id}"><b>${name}</b> ${button('open', 'Open')} ${button('menu', 'Erase')}</li>`,
    );
    return `<ul>${rows.join('')}</ul><p><input id="words" aria-label="Words">${button('find', 'Find')}</p>`;
  },
  '#/attic': ({ bin }) => (bin.length > 0 ? button('restore', 'Restore all') : 'Dust'),
  '#/more': () => `${button('wipe', 'Wipe the disk')} ${button('ask', 'Read on')} ${button('ping', 'Work offline')}
    ${button('tour', 'Take the tour')} <about-box></about-box> ${button('out', 'Stay')}`,
};

const ACTS = {
  async door() {
    const { key } = await post('door', { who: typedIn('who'), word: typedIn('word') });
    if (key) localStorage.bearer = key;
    await draw();
  },
  open: (id) => send('open', { id }),
  menu(id) {
    show(`<dialog data-id="${id}">${button('copy', 'Copy')} ${button('sort', 'Sort')}</dialog>`);
    document.querySelector('dialog').showModal();
  },
  copy: (id) => send('copy', { id }),
  sort: (id) => send('sort', { id }),
  find: () => send('find', { text: typedIn('words') }),
  restore: () => send('restore'),
  wipe: () => call('wipe').then(({ crates }) => show(`<p>${crates[0].name}</p>`)),
  ask: () => send('close', { text: prompt('Type YES to read on') }),
  ping: () => send('ping'),
  tour: () => setTimeout(() => send('tour'), 8000),
  out() {
    localStorage.clear();
    draw();
  },
};

async function draw() {
  const data = localStorage.bearer ? await call('all') : {};
  const menu = '<nav><a href="#/">Desk</a> <a href="#/attic">Attic</a> <a href="#/more">More</a></nav>';
  document.body.innerHTML = data.crates
    ? `${menu}<main>${VIEWS[location.hash || '#/'](data)}</main>`
    : `<main><input id="who"><input id="word" type="password">${button('door', 'Goodbye')}</main>`;
}

customElements.define(
  'about-box',
  class extends HTMLElement {
    connectedCallback() {
      const root = this.attachShadow({ mode: 'closed' });
      root.innerHTML = '<button>About</button>';
      root.firstChild.onclick = () => send('about');
    }
  },
);
document.addEventListener('click', ({ target }) =>
  ACTS[target.dataset.act]?.(Number(target.closest('[data-id]')?.dataset.id)),
);
addEventListener('hashchange', draw);
draw();
