import { Lexicon } from './lexicon.js';

/** Labels of script controls that work the page itself. A `draft` label only takes back what is not yet sent. */
export const INTERFACE = new Lexicon<'page' | 'draft'>({
  page: `menu, menü, menú, меню, navigation, nav, sidebar, toggle, expand, collapse, more, less, mehr, plus, help, hilfe, aide
    ayuda, info, copy link, copy url, copy code, to clipboard, print, play, pause video, fullscreen, full screen, zoom, slide
    previous, prev, top, scroll, skip, dark mode, light mode, theme, select all, check all, uncheck all, deselect*
    select none, show password, hide password, generate password, bold, italic, underline, add row, add another
    add field, add more, share, partager, teilen, compartir, поделиться, tweet, options, settings, cookie*, got it, insert link, insert image, insert video, insert table, copy, undo, redo`,
  draft: `remove filter*, clear filter*, clear search, clear selection, remove row, remove field, remove format*`,
  nothing: `save settings, save options, update settings, update options, reset settings, reset options, apply settings
    top up, delete menu, save menu, create menu, save theme, activate theme, install theme`,
});
