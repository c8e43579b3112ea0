<script lang="ts">
  import Flame from '@lucide/svelte/icons/flame';

  import type { PipelineNotice, PipelineReport } from '$api';
  import { useActions } from '$app';
  import { Button, Notice } from '$kit';

  import { t as shared } from '../messages';
  import { visit } from '../place.svelte';
  import { t } from './messages';
  import { traceSpend } from './trace';

  let { report }: { report: PipelineReport } = $props();
  const spike = $derived(report.notices.find((notice) => notice.kind === 'costly_day'));

  const driver = (notice: PipelineNotice) => 'driver' in notice && notice.driver && t.driver(notice.driver);

  function text(notice: PipelineNotice) {
    if (notice.kind === 'costly_day') return t.costlyDay(notice);
    const finding =
      notice.kind === 'free_share_low'
        ? t.freeShareLow(notice)
        : notice.kind === 'deep_share_high'
          ? t.deepShareHigh(notice)
          : t.triageRising(notice);
    const cause = driver(notice);
    // Two notices can have one cause, which is said once.
    return cause && report.notices.find((other) => driver(other) === cause) === notice
      ? `${finding} ${cause}`
      : finding;
  }

  function follow(notice: PipelineNotice) {
    if (notice.kind === 'free_share_low') return visit('rules');
    if (notice.kind !== 'costly_day')
      return visit('commits', { category: notice.kind === 'triage_rising' ? 'skip_haiku' : 'process_deep' });
    const day = report.per_day.find(({ day }) => day === notice.day);
    if (day) traceSpend(notice.purpose, day);
  }

  useActions(
    () => shared.title,
    () => [
      { label: t.traceSpike, keys: ['s'], icon: Flame, enabled: !!spike, run: () => spike && follow(spike) },
    ],
  );
</script>

{#if report.notices.length}
  <div class="stack">
    {#each report.notices as notice, at (at)}
      <Notice tone={notice.kind === 'costly_day' ? 'warn' : 'neutral'}>
        {text(notice)}
        {#snippet action()}
          <Button small keys={notice === spike ? 's' : undefined} onclick={() => follow(notice)}>
            {t.follow[notice.kind]}
          </Button>
        {/snippet}
      </Notice>
    {/each}
  </div>
{/if}

<style>
  div {
    gap: 4px;
  }
</style>
