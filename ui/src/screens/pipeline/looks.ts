import type { CallState, CommitCategory, LogCategory, ModelError, SpendPurpose } from '$api';
import { errorText, type Tone } from '$app';

export type Verdict = LogCategory | CommitCategory;

/** Variables of `theme.css`, in the order in which bars are stacked. */
export const categoryColours: Record<LogCategory, string> = {
  skip_pre_llm: 'chart-2',
  skip_haiku: 'chart-3',
  process_deep: 'chart-1',
  reconcile: 'chart-4',
  other: 'chart-5',
};

export const purposeColours: Record<SpendPurpose, string> = {
  triage: 'chart-3',
  writing: 'chart-1',
  mirror: 'chart-4',
  links: 'chart-2',
  elsewhere: 'chart-5',
};

export const verdictColour = (verdict: Verdict | null) =>
  verdict && verdict !== 'pending' ? categoryColours[verdict] : 'line-strong';

export const callTone = (state: CallState): Tone =>
  state === 'answered' ? 'good' : state === 'open' ? 'accent' : 'bad';

export const keysOf = <Key extends string>(record: Record<Key, unknown>) => Object.keys(record) as Key[];

export const short = (commit: string) => commit.slice(0, 8);

/** Noon, which is on that day whatever the clocks do. */
export const timeOf = (day: string) => new Date(`${day}T12:00`).getTime();

/** The local day, as 2027-01-31. */
export const dayOf = (time: number) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

export const faultText = (facts: ModelError) => errorText({ facts, message: facts.code });
