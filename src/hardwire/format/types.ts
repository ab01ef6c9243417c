export const PANEL_VERSION = 'hardwire.panel/1';
export const PANEL_FILENAME = 'hardwire.panel.json';
export const DISCOVERY_PATH = '/.well-known/hardwire.json';

export const KINDS = ['read', 'write', 'destructive', 'payment'] as const;
/** From weakest to strongest. */
export const CONFIRMATIONS = ['none', 'user', 'owner'] as const;
export const SCHEMA_TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'] as const;

/** Lengths are in UTF-16 code units. */
export const PANEL_LIMITS = {
  ports: 256,
  origin: 2048,
  title: 120,
  revision: 128,
  note: 500,
  id: 64,
  summary: 280,
  precondition: 64,
  endpoint: 2048,
  schemaDepth: 4,
  description: 500,
  enum: 64,
  required: 64,
} as const;

export type Kind = (typeof KINDS)[number];
export type Confirmation = (typeof CONFIRMATIONS)[number];
export type SchemaType = (typeof SCHEMA_TYPES)[number];

export type Scalar = string | number | boolean | null;
export type Json = Scalar | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** The subset of JSON Schema that a panel may use. */
export interface Schema {
  type: SchemaType;
  description?: string;
  enum?: Scalar[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean;
  writeOnly?: boolean;
}

/** An object schema in normalized form. */
export interface ObjectSchema extends Schema {
  type: 'object';
  properties: Record<string, Schema>;
  required: string[];
  additionalProperties: boolean;
}

/** One operation of a site, in normalized form. */
export interface Port {
  id: string;
  kind: Kind;
  summary: string;
  confirmation: Confirmation;
  reversible: boolean;
  parameters: ObjectSchema;
  preconditions: string[];
  expects?: Schema;
  endpoint?: string;
}

/** A panel in normalized form, as `normalizePanel` returns it. */
export interface Panel {
  panel: typeof PANEL_VERSION;
  origin: string;
  ports: Port[];
  title?: string;
  revision?: string;
  auth?: { loginPort?: string; note?: string };
}
