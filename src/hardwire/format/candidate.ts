import type { Kind, Schema } from './types.js';

export const INFERENCE_VERSION = 'hardwire.inference/1';
export const PURPOSES = ['search', 'login', 'register', 'recover', 'contact', 'subscribe', 'order', 'other'] as const;

export type Purpose = (typeof PURPOSES)[number];
export type Confidence = 'very-low' | 'low' | 'medium' | 'high';

/** The form control behind one argument. */
export interface RequestField {
  /** The control's name on the wire. */
  name: string;
}

/** How to put a candidate's arguments back on the wire, which a panel cannot say. */
export interface CandidateRequest {
  method: string;
  url: string;
  encoding: string;
  submitter?: { label: string; name?: string; value?: string };
  /** The hidden field or action menu whose value selects this operation. */
  selector?: { name: string; value: string };
  fields: Record<string, RequestField>;
  /** Controls whose values the caller must take from the live page. */
  hidden: string[];
}

/** One operation that a page seems to offer. */
export interface Candidate {
  id: string;
  kind: Kind;
  purpose: Purpose;
  summary: string;
  confidence: Confidence;
  evidence: string[];
  /** Names of controls that no argument can express. */
  unsupported?: string[];
  parameters: { type: 'object'; properties: Record<string, Schema>; required: string[] };
  endpoint?: string;
  request: CandidateRequest;
}

export interface InferenceReport {
  inference: typeof INFERENCE_VERSION;
  origin: string;
  candidates: Candidate[];
  notes: string[];
}
