export const ORIGIN = 'https://shop.example';
export const text = { type: 'string' };
export const secret = { type: 'string', writeOnly: true };

export const takes = (properties, required = []) => ({ type: 'object', properties, required });
export const port = (id, kind, endpoint, parameters = takes({})) => ({ id, kind, summary: id, endpoint, parameters });
export const panel = (ports, origin = ORIGIN) => ({ panel: 'hardwire.panel/1', origin, ports });

export const shop = () => [
  port('search', 'read', '/search', takes({ q: text, sort: { type: 'string', enum: ['new', 'price'] } })),
  port('login', 'write', '/login', takes({ user_email: text, password: secret }, ['user_email'])),
  port('comment', 'write', '/comments?a=1&b=2', takes({ name: text, site: text, title: text, body: text }, ['body'])),
  port('close-account', 'destructive', '/account/close'),
  port('pay', 'payment', '/checkout', takes({ card: secret, amount: { type: 'integer' } })),
];

/** Applies `change` to the port with this id. */
export const editing = (id, change) => (ports) => ports.map((one) => (one.id === id ? { ...one, ...change } : one));
