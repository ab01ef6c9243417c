export const TOKEN = '<input type=hidden name=csrf_token value=Zm9vYmFy123>';
export const post = (inner, action = '/x') => `<form method=post action="${action}">${inner}</form>`;
export const get = (inner, action = '/x') => `<form action="${action}">${inner}</form>`;
export const button = (label, attributes = '') => `<button ${attributes}>${label}</button>`;
export const hidden = (name, value) => `<input type=hidden name="${name}" value="${value}">`;
export const text = (name) => `<input name="${name}">`;
export const rows = '<input type=checkbox name="ids[]" value=1><input type=checkbox name="ids[]" value=2>';
export const menu = (name, ...options) =>
  `<select name="${name}"><option value="">Choose</option>${options.map((one) => `<option>${one}</option>`).join('')}</select>`;
export const list = (name, ...options) =>
  `<select name="${name}">${options.map((one) => `<option>${one}</option>`).join('')}</select>`;
export const link = (href, label, attributes = '') => `<a href="${href}" ${attributes}>${label}</a>`;
export const SECRET = '5f1c9e0b7a3d4862';
