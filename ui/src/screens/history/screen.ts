import History from '@lucide/svelte/icons/history';

import type { ScreenEntry } from '$app';

import { t } from './messages';

export default {
  id: 'history',
  order: 70,
  title: () => t.title,
  icon: History,
  keys: ['g h'],
  load: () => import('./History.svelte'),
} satisfies ScreenEntry;
