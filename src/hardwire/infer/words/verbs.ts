import { COMMITTING_TERMS } from './committing.js';
import { Lexicon } from './lexicon.js';
import { READING_TERMS } from './reading.js';
import { WRITING_TERMS } from './writing.js';

const TERMS = { ...COMMITTING_TERMS, ...WRITING_TERMS, ...READING_TERMS };

export type Verb = keyof typeof TERMS;

/** What a button, an address or a menu item says that it does. */
export const VERBS = new Lexicon<Verb>({
  ...TERMS,
  nothing: `*deleted*, *removed*, saved, research*, registered, registry, subscribers, drop down, drop off
    drop in, drop us, drag and drop, drag drop, post code, post type, post id, add on, add ons, check in, pay as you go
    purchase order*, purchase history, purchase date, free of charge, address book, guest book
    suppression list, add suppression, anonymity, compartment*, consultan*, consultation, *assigning, *designing
     besuche*, versuche*, bezoek*, verzoek*, onderzoek*, eliminad*, eliminat*, supprimés, supprimées, verwijderde*
    usunięt*, удален*, видален*, 削除済, 已删除, 삭제된, 支付方式, 付款方式, 支付宝, 결제 수단, 결제수단
    購入履歴, 购买记录, 구매내역`,
});

const WRITING = new Set<string>([...Object.keys(WRITING_TERMS), ...Object.keys(COMMITTING_TERMS)]);

const READING = new Set<Verb>(['search', 'view', 'preview', 'compute']);

export const isMutating = (verb: Verb): boolean => WRITING.has(verb);
export const isReading = (verb: Verb): boolean => READING.has(verb);
/** Whether a verb names an operation, as "submit" does not. */
export const isTelling = (verb: Verb): boolean => isMutating(verb) || isReading(verb);
