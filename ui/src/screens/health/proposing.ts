import { commands, type LintFixRequest } from '$api';
import { go, task, toast, words } from '$app';

import { t } from './messages';

/** Proposes fixes, and says how many now wait. */
export const proposing = task(async (request: LintFixRequest) => {
  const { proposals } = await commands.lintFix(request);
  const waiting = proposals.flatMap(({ proposal_id }) => proposal_id ?? []);
  const rejected = proposals.filter(({ standing }) => standing === 'rejected_before').length;
  const text = [waiting.length && words.waitInReview(waiting.length), rejected && t.rejectedBefore(rejected)];
  const params = waiting.length ? { proposal: waiting[0] } : { state: 'rejected' };
  toast(text.filter(Boolean).join(' ') || t.nothingProposed, {
    tone: waiting.length ? 'good' : 'warn',
    action: proposals.length
      ? { label: words.review, run: () => go('review', { kind: 'fix', ...params }) }
      : undefined,
  });
});
