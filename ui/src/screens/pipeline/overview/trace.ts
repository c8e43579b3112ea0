import type { PipelineTotals, SpendPurpose } from '$api';

import { visit } from '../place.svelte';

/** Leads to the dearest of what stands behind a sum. Imported rows and sample rows have no calls to show. */
export function traceSpend(purpose: SpendPurpose, within: PipelineTotals & { day?: string }, only = true) {
  const place = { day: within.day, order: 'dearest' } as const;
  if (purpose === 'elsewhere' || (within.sample_rows > 0 && (purpose === 'triage' || purpose === 'writing')))
    visit('commits', place);
  else visit('calls', { ...place, purpose: only ? purpose : undefined });
}
