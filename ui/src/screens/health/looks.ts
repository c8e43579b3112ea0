import Info from '@lucide/svelte/icons/info';
import OctagonX from '@lucide/svelte/icons/octagon-x';
import TriangleAlert from '@lucide/svelte/icons/triangle-alert';

import type { LintSeverity } from '$api';
import type { Icon, Tone } from '$app';

export const severityLooks: Record<LintSeverity, { tone: Tone; icon: Icon }> = {
  error: { tone: 'bad', icon: OctagonX },
  warning: { tone: 'warn', icon: TriangleAlert },
  info: { tone: 'neutral', icon: Info },
  off: { tone: 'neutral', icon: Info },
};
