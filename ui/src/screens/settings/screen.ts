import Settings from '@lucide/svelte/icons/settings';

import type { ScreenEntry } from '$app';

import { t } from './messages';

export default {
  id: 'settings',
  order: 80,
  title: () => t.title,
  icon: Settings,
  keys: ['mod+,', 'g s'],
  load: () => import('./Settings.svelte'),
} satisfies ScreenEntry;
