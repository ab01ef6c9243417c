import { PortproofError } from '../../platform/error.js';
import type { Requirement } from './requirements.js';

export const LEVELS = ['required', 'original', 'portproof'] as const;
export type Level = (typeof LEVELS)[number];

/** What the runner knows of a case, whatever the contract. */
export interface CaseInfo {
  id: string;
  requirement: string;
  level: Level;
  profile: string;
  /** On an `original` case: a quirk that we depart from, which the `portproof` level leaves out. */
  superseded?: boolean;
}

export interface Suite<Case extends CaseInfo> {
  name: string;
  /** Raised when a case changes its meaning. */
  version: string;
  requirements: Requirement[];
  cases: Case[];
}

export interface Selection {
  /** Default: `required`. */
  level?: Level;
  /** Default: every profile. */
  profile?: string[];
  /** A requirement id, or text that case ids must contain. Letter case is ignored. */
  filter?: string;
}

const IN_LEVEL: Record<Level, (info: CaseInfo) => boolean> = {
  required: ({ level }) => level === 'required',
  original: ({ level }) => level !== 'portproof',
  portproof: ({ superseded }) => !superseded,
};

/** The cases of a run, in suite order. Selecting nothing is an error, since an empty run proves nothing. */
export function selectCases<Case extends CaseInfo>(suite: Suite<Case>, selection: Selection): Case[] {
  const profiles = [...new Set(suite.cases.map(({ profile }) => profile))];
  const { level = 'required', profile: wanted = profiles, filter = '' } = selection;
  const unknown = wanted.find((name) => !profiles.includes(name));
  if (unknown !== undefined) {
    throw new PortproofError('portproof_usage', `the ${suite.name} suite has no profile "${unknown}"`, {
      hint: `Its profiles are ${profiles.join(', ')}.`,
    });
  }
  const text = filter.toLowerCase();
  const ofRequirement = suite.cases.filter(({ requirement }) => requirement.toLowerCase() === text);
  const named =
    ofRequirement.length > 0 ? ofRequirement : suite.cases.filter(({ id }) => id.toLowerCase().includes(text));
  const matching = named.filter(({ profile }) => wanted.includes(profile));
  const selected = matching.filter(IN_LEVEL[level]);
  if (selected.length > 0) return selected;
  throw new PortproofError('portproof_run_empty', `no case of the ${suite.name} suite matches at level ${level}`, {
    hint: matching[0] ? `Try --level ${matching[0].level}.` : '--filter takes a requirement id, or part of a case id.',
  });
}

/** Where a suite and its documented requirements disagree. A sound suite has no such faults. */
export function suiteFaults({ cases, requirements }: Suite<CaseInfo>): string[] {
  const documented = new Set(requirements.map(({ id }) => id));
  const tested = new Set(cases.map(({ requirement }) => requirement));
  const repeated = (items: { id: string }[]): string[] => {
    const ids = items.map(({ id }) => id).sort();
    return ids.filter((id, index) => id === ids[index - 1]).map((id) => `${id} is used twice`);
  };
  return [
    ...repeated(cases),
    ...repeated(requirements),
    ...cases.flatMap(({ id, requirement, level, superseded }) => [
      ...(documented.has(requirement) ? [] : [`${id} names ${requirement}, which is not documented`]),
      ...(superseded && level !== 'original' ? [`${id} is superseded, yet not of level original`] : []),
    ]),
    ...requirements.flatMap(({ id, excluded }) => {
      if (excluded) return tested.has(id) ? `${id} is excluded, yet has a case` : [];
      return tested.has(id) ? [] : `${id} has neither a case nor an exclusion`;
    }),
  ];
}
