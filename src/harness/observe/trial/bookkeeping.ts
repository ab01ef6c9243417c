import { type Effects, type Evidence, wordsOf } from '../../../effects/index.js';

const BOOKKEEPING =
  / (nonces?|tokens?|csrf|xsrf|captcha|flash(es)?|messages?|notices?|errors?|old|return|redirect|referr?er|back|last|prev(ious)?|seen|cookie|time|expir(es?|y)) /;

function isBookkeeping({ store, table = '', key = '', weight, before, after }: Evidence): boolean {
  const fields = Object.keys({ ...before, ...after });
  if (table === 'sqlite_sequence' && before && after && Number(after.seq) > Number(before.seq)) return true;
  // Many apps note when a session was last used, but only once a minute.
  const isStamp = (field: string): boolean => / (updated|used|seen) /.test(wordsOf(field));
  if (weight === 'upkeep' && before && after && /sess|token/i.test(table) && fields.every(isStamp)) return true;
  return (
    weight === 'upkeep' &&
    /sess/i.test(`${store} ${table}`) &&
    fields.every((field) => BOOKKEEPING.test(wordsOf(`${table} ${key} ${field}`)))
  );
}

/**
 * Control runs load only the front page, so they miss the nonces and flash messages that others keep in our own
 * session. Anything else in it, such as a basket, still counts. A table's counter that moves alone leaves no record.
 */
export function withoutBookkeeping(effects: Effects): Effects {
  const { changes, sent, omitted, masked } = effects;
  if (sent.length + omitted > 0 || !changes.every(isBookkeeping)) return effects;
  return { ...effects, kind: 'read', changes: [], masked: masked + changes.length };
}
