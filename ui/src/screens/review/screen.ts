import Inbox from '@lucide/svelte/icons/inbox';

import { commands } from '$api';
import type { ScreenEntry } from '$app';

import { t } from './messages';

export default {
  id: 'review',
  order: 10,
  title: () => t.title,
  icon: Inbox,
  keys: ['g r'],
  load: () => import('./Review.svelte'),
  count: async () => (await commands.reviewList({})).proposals.length,
} satisfies ScreenEntry;
