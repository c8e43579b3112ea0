import CircleAlert from '@lucide/svelte/icons/circle-alert';
import CircleCheck from '@lucide/svelte/icons/circle-check';
import CircleDashed from '@lucide/svelte/icons/circle-dashed';
import Clock from '@lucide/svelte/icons/clock';

import type { ChangeFate, MirrorChange, MirrorState, MirrorStatus } from '$api';
import { format, type Icon, type Tone } from '$app';

import { t } from './messages';

export const stateLooks: Record<MirrorState, { tone: Tone; icon: Icon }> = {
  in_step: { tone: 'good', icon: CircleCheck },
  behind: { tone: 'warn', icon: Clock },
  unknown: { tone: 'warn', icon: CircleDashed },
  unreadable: { tone: 'bad', icon: CircleAlert },
};

export const fateTones: Record<ChangeFate['state'], Tone> = {
  already_there: 'good',
  carried: 'accent',
  answered: 'accent',
  open: 'warn',
};

export const stateText = ({ state, behind }: MirrorStatus) =>
  state === 'behind' ? t.behind(behind) : t.state[state];

export const whereabouts = (source: string, { line, heading }: MirrorChange) =>
  [t.line(format.fileName(source), line), heading].filter(Boolean).join(' · ');
