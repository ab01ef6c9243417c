const STYLE = `
  body { font: 16px/1.5 system-ui, sans-serif; max-width: 44rem; margin: 2rem auto; color: #222 }
  nav, li, .inline { display: flex; gap: 1rem; align-items: center; margin: .6rem 0 }
  nav > :last-child, li > :nth-child(2) { margin-left: auto }
  ul { padding: 0 } label { display: block; margin: .5rem 0 } textarea { display: block; width: 100% }
  input, textarea, button { font: inherit } .error { color: #b00020 }`;

const safe = (text) => String(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const form = ({ csrf }, action, button, fields = '') =>
  `<form method="post" action="${action}"><input type="hidden" name="csrf" value="${csrf}">
   ${fields}<button>${button}</button></form>`;

const fields = ({ title = '', body = '' }) =>
  `<label>Title <input name="title" required maxlength="80" value="${safe(title)}"></label>
   <label>Text <textarea name="body">${safe(body)}</textarea></label>`;

function page(session, title, main) {
  const menu = `<nav><a href="/">Notes</a> <a href="/trash">Trash</a> ${form(session, '/logout', 'Sign out')}</nav>`;
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${safe(title)}</title><style>${STYLE}</style>
    ${session.user ? menu : ''}<main><h1>${safe(title)}</h1>${main}</main></html>`;
}

const problem = (message) => (message ? `<p class="error" role="alert">${message}</p>` : '');

export const pages = {
  problem: (session, message) => page(session, 'Sorry', problem(message)),

  signIn(session, message) {
    const account = `<label>Name <input name="user" required></label>
      <label>Password <input name="password" type="password" required></label>`;
    return page(session, 'Sign in', problem(message) + form(session, '/login', 'Sign in', account));
  },

  list(session, notes, words) {
    const rows = notes.map(
      ({ id, title, starred }) => `<li><a href="/notes/${id}">${safe(title)}</a>
        <span>${starred ? '★' : '☆'}</span> <a href="/notes/${id}/star">Star</a>
        ${form(session, `/notes/${id}/delete`, 'Delete')}</li>`,
    );
    return page(
      session,
      'Notes',
      `<form class="inline"><input type="search" name="q" aria-label="Words" value="${safe(words)}">
       <button>Search</button></form>
       <ul>${rows.join('')}</ul>${form(session, '/tidy', 'Tidy up')}
       <h2>New note</h2>${form(session, '/notes', 'Add note', fields({}))}`,
    );
  },

  note: (session, note) =>
    page(session, note.title, `<p>${safe(note.body)}</p>${form(session, `/notes/${note.id}`, 'Save', fields(note))}`),

  trash(session, notes) {
    const rows = notes
      .filter((note) => note.trashed)
      .map(
        ({ id, title }) => `<li><span>${safe(title)}</span>${form(session, `/notes/${id}/restore`, 'Restore')}</li>`,
      );
    const full = `<ul>${rows.join('')}</ul>${form(session, '/trash/empty', 'Empty trash')}`;
    return page(session, 'Trash', rows.length > 0 ? full : '<p>Nothing is here.</p>');
  },
};
