import ChartColumnStacked from '@lucide/svelte/icons/chart-column-stacked';

import { commands } from '$api';
import type { ScreenEntry } from '$app';

import { t } from './messages';

export default {
  id: 'pipeline',
  order: 20,
  title: () => t.title,
  icon: ChartColumnStacked,
  keys: ['g i'],
  load: () => import('./Pipeline.svelte'),
  count: async () => (await commands.ingestCommits({ category: 'pending', limit: 0 })).pending,
  causes: {
    ingest: { whole: () => import('./causes/IngestCause.svelte') },
    reconcile: { whole: () => import('./causes/ReconcileCause.svelte') },
  },
} satisfies ScreenEntry;
