import Inbox from '@lucide/svelte/icons/inbox';

import type { ScreenEntry } from '$app';

import { t } from './messages';
import { waiting } from './waiting';

export default {
  id: 'review',
  order: 10,
  title: () => t.title,
  icon: Inbox,
  keys: ['g r'],
  load: () => import('./Review.svelte'),
  count: async () => (await waiting()).proposals.length,
} satisfies ScreenEntry;
