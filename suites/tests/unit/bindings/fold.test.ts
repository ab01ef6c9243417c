import { describe, expect, it } from 'vitest';
import { findControls } from '../../../../src/hardwire/bindings/find.js';
import { bindOperations, groupSightings, readBindings } from '../../../../src/hardwire/bindings/index.js';
import { ServedPage } from '../../../../src/hardwire/site/served-page.js';

const ORIGIN = 'https://app.example';
const controlsOf = (html, path = '/plots') =>
  new ServedPage(html, new URL(path, ORIGIN)).controls().map(({ control }) => control);
const table = (ids, cell) => `<table>${ids.map((id) => `<tr><td>Plot ${id}<td>${cell(id)}`).join('')}</table>`;
const post = (action, inner = '', button = '<button>Delete</button>') =>
  `<form method=post action="${action}">${inner}${button}</form>`;
const hidden = (name, value) => `<input type=hidden name="${name}" value="${value}">`;

function bind(pages) {
  const sightings = Object.entries(pages).flatMap(([path, html]) =>
    controlsOf(html, path).map((control) => ({ page: ORIGIN + path, steps: [control] })),
  );
  const operations = groupSightings(sightings).map((group) => ({ kind: 'write', basis: 'guessed', sightings: group }));
  const { panel, bindings } = bindOperations(ORIGIN, operations);
  readBindings(JSON.parse(JSON.stringify(bindings)));
  const ports = panel.ports
    .map(({ endpoint, parameters }) => `${endpoint} (${Object.keys(parameters.properties)})`)
    .sort();
  return { panel, bindings, ports, binding: Object.values(bindings.ports)[0] };
}

const ROWS = {
  'the path': [(id) => post(`/plots/${id}/delete`, hidden('csrf', `secret${id}`)), '/plots/{id}/delete (id)'],
  'the query': [(id) => post(`/delete?plot=${id}&_wpnonce=secret${id}`), '/delete?plot={plot} (plot)'],
  'a hidden field': [(id) => post('/delete', hidden('plot', id) + hidden('token', 'secret')), '/delete (plot)'],
  "a button's value": [(id) => post('/plots', '', `<button name=drop value="${id}">Delete</button>`), '/plots (drop)'],
  'a link': [(id) => `<a href="/rm?id=${id}&csrf=secret">Delete</a>`, '/rm?id={id} (id)'],
  'a label too': [
    (id) => post(`/plots/${id}`, '', `<button aria-label="Delete Plot ${id}">×</button>`),
    '/plots/{id} (id)',
  ],
};
const IDS = {
  numbers: ['7', '8', '19'],
  slugs: ['north-bed', 'pond', 'orchard'],
  UUIDs: ['a', 'b', 'c'].map((last) => `0b5f6a52-9c1e-4f7d-8a3b-5d2e9f1c7a4${last}`),
};

describe.each(Object.entries(ROWS))('rows with their id in %s', (_, [cell, port]) => {
  it.each(Object.entries(IDS))('are one port, which finds each row and no other: %s', (_, ids) => {
    const { ports, binding, bindings, panel } = bind({ '/plots': table(ids.slice(0, 2), cell) });
    expect(ports).toEqual([port]);
    expect(JSON.stringify([panel, bindings])).not.toContain('secret');
    const [key] = panel.ports[0].parameters.required;
    const rowsFor = (id) =>
      findControls(binding.steps[0], { [key]: id }, controlsOf(table(ids, cell)), ORIGIN).map(
        ({ row }) => row.split(' ')[1],
      );
    expect(ids.map(rowsFor)).toEqual(ids.map((id) => [id]));
    expect(rowsFor('404')).toEqual([]);
  });

  it('take an argument even where the list has one row', () => {
    expect(bind({ '/plots': table(['7'], cell) }).ports).toEqual([port]);
  });
});

describe('folding', () => {
  it('makes one port of 300 rows', () => {
    const ids = Array.from({ length: 300 }, (_, at) => at + 1);
    expect(bind({ '/plots': table(ids, ROWS['the path'][0]) }).ports).toEqual(['/plots/{id}/delete (id)']);
  });

  it('keeps apart the operations of one row, though they read alike', () => {
    const both = (id) =>
      ['1', '2'].map((how) => post('/plots', hidden('id', id) + hidden('how', how), '<button>OK</button>')).join('');
    const { bindings } = bind({ '/plots': table([7, 8], both) });
    expect(Object.values(bindings.ports).map(({ steps }) => steps[0].hidden.map(({ value }) => value))).toEqual([
      ['{id}', '1'],
      ['{id}', '2'],
    ]);
  });

  it('keeps apart sorts of record, and the entries of a menu', () => {
    const menu = '<ul><li><a href="/do/export">Export</a><li><a href="/do/wipe">Wipe</a></ul>';
    const { ports } = bind({
      '/plots': menu + table([1], (id) => post(`/plots/${id}`)),
      '/tags': table([1], (id) => post(`/tags/${id}`)),
    });
    expect(ports).toEqual(['/do/export ()', '/do/wipe ()', '/plots/{id} (id)', '/tags/{id} (id)']);
  });

  it("opens a record's own page, by its slug, and a page without an id for what every page offers", () => {
    const out = post('/logout', '', '<button>Sign out</button>');
    const own = (id) => out + post(`/plots/${id}`, '<input name=title>', '<button>Save</button>');
    const list = out + table(['pond', 'orchard'], (id) => `<a href="/plots/${id}">${id}</a>`);
    const { bindings, ports } = bind({ '/plots/pond': own('pond'), '/plots/orchard': own('orchard'), '/plots': list });
    expect(ports).toEqual(['/logout ()', '/plots/{id} (id)', '/plots/{id} (id,title)']);
    expect(Object.values(bindings.ports).map(({ page }) => page)).toEqual(['/plots', '/plots/{id}', '/plots']);
  });

  it('is not tied to one record that no list showed', () => {
    const confirm = (id) => ({
      page: `${ORIGIN}/confirm?plot=${id}`,
      steps: controlsOf(post('/delete', hidden('plot', id))),
    });
    const operations = [
      ['pond', 'orchard'].map((id) => ({ page: `${ORIGIN}/confirm?plot=${id}`, steps: [] })),
      ['bog', 'pond', 'orchard'].map(confirm),
    ].map((sightings) => ({ kind: 'write', basis: 'observed', sightings }));
    const { bindings, ids } = bindOperations(ORIGIN, operations);
    expect(bindings.ports[ids[1]]).toMatchObject({
      page: '/confirm?plot={plot}',
      steps: [{ hidden: [{ name: 'plot', value: '{plot}' }] }],
    });
  });

  it('keeps the pages where a panel cannot hold all', () => {
    const [button] = controlsOf(post('/x'));
    const guesses = Array.from({ length: 300 }, (_, at) => ({
      kind: 'write',
      basis: 'guessed',
      sightings: [{ page: ORIGIN, steps: [{ ...button, url: `${ORIGIN}/x${at}y` }] }],
    }));
    const page = { kind: 'read', basis: 'observed', sightings: [{ page: `${ORIGIN}/plots`, steps: [] }] };
    const { ids } = bindOperations(ORIGIN, [...guesses, page]);
    expect(ids.slice(-2)).toEqual([undefined, 'view-plots']);
  });

  it('names each record of a nested path', () => {
    const { ports, binding } = bind({ '/beds/1': table([1, 2], (id) => post(`/beds/1/plants/${id}`)) });
    expect(ports).toEqual(['/beds/{bed_id}/plants/{id} (bed_id,id)']);
    expect(binding.page).toBe('/beds/{bed_id}');
  });

  it('finds an id within the value of a button that also says what to do', () => {
    const buttons = (id) =>
      `<button name=action value="pin:${id}">Pin</button><button name=action value="drop:${id}">Drop</button>`;
    const { bindings } = bind({ '/plots': post('/plots', table([7, 8], buttons), '') });
    expect(Object.values(bindings.ports).map(({ steps }) => steps[0].submitter.value)).toEqual([
      'pin:{id}',
      'drop:{id}',
    ]);
  });

  it('lets ticked rows take records that were not there yet', () => {
    const { panel } = bind({
      '/plots': post(
        '/bulk',
        table([7, 8], (id) => `<input type=checkbox name="ids[]" value=${id}>`),
      ),
    });
    expect(panel.ports[0].parameters.properties.ids).toMatchObject({ type: 'array', items: { type: 'string' } });
    expect(JSON.stringify(panel)).not.toContain('enum');
  });

  it("ties a script's request to the attribute that holds the id", () => {
    const html = `<ul>${[7, 8].map((id) => `<li id="plot-${id}">Plot <button type=button>Delete</button>`).join('')}</ul>`;
    const sightings = controlsOf(html).map((control) => ({ page: `${ORIGIN}/#/plots`, steps: [control] }));
    sightings[0].sent = { method: 'DELETE', url: `${ORIGIN}/api/plots/7` };
    expect(groupSightings(sightings)).toHaveLength(1);
    const { panel, bindings } = bindOperations(ORIGIN, [
      { kind: 'destructive', basis: 'observed', script: true, sightings },
    ]);
    expect(panel.ports[0].endpoint).toBe('/api/plots/{id}');
    expect(Object.values(bindings.ports)[0]).toMatchObject({
      page: '/#/plots',
      steps: [{ attributes: { id: 'plot-{id}' } }],
    });
  });
});

describe('readBindings', () => {
  const file = (binding) => ({
    bindings: 'hardwire.bindings/1',
    origin: ORIGIN,
    ports: { a: { kind: 'read', basis: 'observed', page: '/', steps: [], ...binding } },
  });

  it.each([
    [{ basis: 'trusted' }, 'ports.a.basis'],
    [{ page: '//elsewhere.example/' }, 'ports.a.page'],
    [{ steps: [{ type: 'form' }] }, 'ports.a.steps.0'],
  ])('names the fault in %j', (binding, path) => {
    expect(() => readBindings(file(binding))).toThrow(`hardwire_bindings_invalid at ${path}:`);
  });

  it('refuses another version', () => {
    expect(() => readBindings({ ...file({}), bindings: 'hardwire.bindings/2' })).toThrow(
      'hardwire_version_unsupported',
    );
  });
});
