// What the screen shows lives in the route, so that each step of a trace can be walked back.

import type { CallPurpose, LogPeriod, SkipRule } from '$api';
import { go, route } from '$app';

import type { Verdict } from './looks';

export const VIEWS = ['overview', 'commits', 'calls', 'rules'] as const;
export type View = (typeof VIEWS)[number];

export const LENGTHS = [
  { days: 7, key: 'w' },
  { days: 30, key: 'm' },
  { days: 90, key: 'q' },
];

type Place = Partial<{
  view: View;
  days: number;
  from: string;
  to: string;
  /** Narrows the lists to one day, and leaves the period as it is. */
  day: string;
  /** `any` is every row of the log, not only those of ingest. */
  category: Verdict | 'any';
  purpose: CallPurpose;
  order: 'newest' | 'dearest';
  /** Selected in Calls. In Commits, only those that it was about. */
  call: number;
  commit: string;
  rule: SkipRule;
}>;

export const here = () => route.params as Place;

class Periods {
  // One by one, so that a step that keeps the period does not ask for the report again.
  readonly #days = $derived(here().days ?? 7);
  readonly #from = $derived(here().from ?? null);
  readonly #to = $derived(here().to ?? null);
  readonly charted: LogPeriod = $derived({ days: this.#days, from: this.#from, to: this.#to });

  get listed(): LogPeriod {
    const { day } = here();
    return day ? { ...this.charted, from: day, to: day } : this.charted;
  }
}

export const periods = new Periods();

/** Opens a view on the same period. */
export function visit(view: View, place: Place = {}) {
  const { days, from, to } = here();
  go('pipeline', { days, from, to, view, ...place });
}

export const change = (place: Place) => go('pipeline', { ...here(), ...place });

export const choosePeriod = ({ days, from, to }: Place) => change({ days, from, to, day: undefined });

/** The row that was last selected at each step, for whoever comes back to it. */
export const selections = new WeakMap<object, string | number | undefined>();
