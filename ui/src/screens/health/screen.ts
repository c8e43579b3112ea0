import HeartPulse from '@lucide/svelte/icons/heart-pulse';

import { commands } from '$api';
import type { ScreenEntry } from '$app';

import { t } from './messages';

export default {
  id: 'health',
  order: 50,
  title: () => t.title,
  icon: HeartPulse,
  keys: ['g e'],
  load: () => import('./Health.svelte'),
  count: async () => (await commands.lint({ limit: 0 })).failing,
  causes: { fix: { whole: () => import('./Cause.svelte') } },
} satisfies ScreenEntry;
