import type { CaseInfo } from '../../suite.js';
import type { Request } from '../judge/index.js';

/** A case without its profile, which follows from the operation. */
export interface WrittenVector extends Omit<CaseInfo, 'profile'>, Request {
  expect: object;
}
