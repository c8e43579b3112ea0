import type { Enrichment, OpenVault } from '$api';
import { vault } from '$app';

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
}

let kept: { vault: OpenVault | null; place: Place } | undefined;

export function placeInVault() {
  if (!kept || kept.vault !== vault.current) kept = { vault: vault.current, place: new Place() };
  return kept.place;
}
