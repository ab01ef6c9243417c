import type { Candidate, RequestField } from '../bindings/candidate.js';
import type { ObjectSchema, Schema } from '../format/types.js';
import { type Change, change } from './change.js';
import type { PlacedPort } from './ports.js';
import { isRecordId } from './route.js';
import { schemaChanges } from './schemas.js';
import { isSecret, secretChanges } from './secrets.js';

const NAMES_RECORDS = /(^|[_[-])(ids?|pk|uuids?)\]?(\[\])?$|[a-z]Ids?$|select(ed|ion)|^check\[\]$/;
const plain = (name: string): string => name.replace(/[^\p{L}\p{N}]/gu, '');
const withoutRow = (key: string): string => key.replace(/(?<=_)\d+(?=_|$)/, '#');

/** The form's arguments under the panel's keys, which may spell a control's name another way. */
function underPanelKeys({ properties }: ObjectSchema, { parameters, request }: Candidate): Map<string, string> {
  const spare = new Map(
    Object.keys(properties).flatMap((key) => (Object.hasOwn(parameters.properties, key) ? [] : [[plain(key), key]])),
  );
  return new Map(
    Object.keys(parameters.properties).map((key) => {
      const name = request.fields[key]?.name ?? key;
      // A field that was really renamed keeps its new name, and so shows as drift.
      return [Object.hasOwn(properties, key) || name === key ? key : (spare.get(plain(name)) ?? key), key];
    }),
  );
}

/** Whether a control's values are the page's records, which come and go, and not choices that the form offers. */
function picksRecords(reviewed: Schema, seen: Schema, { name, control }: RequestField): boolean {
  const values = (reviewed.items ?? reviewed).enum;
  if (!/^(checkbox|radio|select)$/.test(control ?? '')) return false;
  // A panel with bindings leaves a menu of records open.
  const listed = (seen.items ?? seen).enum ?? [];
  if (!values) return reviewed.type === seen.type && (NAMES_RECORDS.test(name) || listed.some(isRecordId));
  return NAMES_RECORDS.test(name) || (control === 'checkbox' && values.every(isRecordId));
}

/** What the page asks for, with the panel's word taken for whatever depends only on which rows the page lists. */
function seenArguments({ parameters: reviewed, endpoint = '' }: PlacedPort, candidate: Candidate): ObjectSchema {
  const { parameters, request } = candidate;
  const seen = new Map<string, Schema>();
  const required = new Set<string>();
  const adopt = (key: string): void => {
    seen.set(key, reviewed.properties[key] as Schema);
    if (reviewed.required.includes(key)) required.add(key);
  };
  const reviewedRows = new Set(Object.keys(reviewed.properties).map(withoutRow));
  const seenRows = new Set<string>();
  for (const [key, own] of underPanelKeys(reviewed, candidate)) {
    const field = request.fields[own] as RequestField;
    const known = Object.hasOwn(reviewed.properties, key) ? reviewed.properties[key] : undefined;
    const perRow = withoutRow(key) !== key && reviewedRows.has(withoutRow(key));
    if (perRow) seenRows.add(withoutRow(key));
    if (known && picksRecords(known, parameters.properties[own] as Schema, field)) adopt(key);
    else if (known || !perRow) {
      seen.set(key, parameters.properties[own] as Schema);
      if (parameters.required.includes(own)) required.add(key);
    }
  }
  // An argument may also say which row is meant, in the address, a hidden field or the button's value.
  const rowNames = new Set([...request.hidden, request.submitter?.name ?? ''].map(plain));
  const files = new Set(candidate.unsupported?.map(plain));
  for (const key of Object.keys(reviewed.properties)) {
    const namesRow = endpoint.includes(`{${key}}`) || (rowNames.has(plain(key)) && !isSecret(reviewed.properties[key]));
    const uploads = reviewed.properties[key]?.type === 'object' && files.has(plain(key));
    if (!seen.has(key) && (namesRow || uploads || seenRows.has(withoutRow(key)))) adopt(key);
  }
  return { ...reviewed, properties: Object.fromEntries(seen), required: [...required] };
}

function markingDrift({ properties }: ObjectSchema, seen: ObjectSchema): Change[] {
  const message = 'is a secret on the page, and not writeOnly in the panel';
  return Object.entries(seen.properties)
    .filter(([key, schema]) => isSecret(schema) && Object.hasOwn(properties, key) && !isSecret(properties[key]))
    .map(([key]) => change('weakening', 'secret-unmarked', `parameters.${key}`, message));
}

export function argumentDrift(port: PlacedPort, candidate: Candidate): Change[] {
  const seen = seenArguments(port, candidate);
  return [
    ...markingDrift(port.parameters, seen),
    ...secretChanges(port.parameters, seen, 'parameters'),
    ...schemaChanges(port.parameters, seen, 'parameters').filter(
      ({ code }) => !['text-changed', 'secret-added', 'enum-rewritten'].includes(code),
    ),
  ];
}
