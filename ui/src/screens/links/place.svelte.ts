import type { Enrichment } from '$api';
import { type Params, perVault } from '$app';

/** The lists of the overview. */
export const TABS = ['pages', 'linked', 'orphans'] as const;
export type Tab = (typeof TABS)[number];

/** Where the person is in Links. It outlives a visit to another screen, as a run does. */
class Place {
  tab = $state<Tab>('pages');
  page = $state<string>();
  /** What the latest run answered, until it is dismissed. */
  report = $state.raw<Enrichment>();
  /** Counts the runs that have put the pages in a new order. */
  runs = $state(0);
  /** The latest `go` that named a page. Coming back to it does not select that page again. */
  followed: Params | undefined;
}

export const placeInVault = perVault(() => new Place());
