<script lang="ts">
  import { commands, type MirrorStatus } from '$api';
  import { format, go, query } from '$app';
  import { Button, Notice } from '$kit';

  import { t } from './messages';
  import { faultText, only, syncing } from './work';

  /** What stands in the way of a pair, and what a model would add. */
  let { pair, onsynced }: { pair: MirrorStatus; onsynced?: (proposal: number) => void } = $props();
  const whole = $derived(pair.state === 'unknown');
  const offer = query(() => {
    if (pair.awaiting_model === 0) return;
    return Promise.all([commands.mirrorEstimate({ ...only(pair), whole }), commands.vaultStatus()]);
  });

  async function sync(request: { again?: boolean }) {
    const proposal = await syncing.run({ ...only(pair), whole, ...request });
    if (proposal) onsynced?.(proposal);
  }
</script>

{#if pair.problem}
  <Notice tone="bad">{faultText(pair.problem)}</Notice>
{:else if whole}
  <Notice tone="warn">{t.lost(format.fileName(pair.source))}</Notice>
{:else if pair.state === 'in_step' && pair.changes.length > 0}
  <Notice tone="good">{t.doneByHand}</Notice>
{/if}

{#if pair.source_is_behind}<Notice tone="neutral">{t.moreToCome(format.fileName(pair.source))}</Notice>{/if}

{#if pair.rejected}
  <Notice tone="neutral">
    {t.rejected}
    {#snippet action()}
      <Button small busy={syncing.busy} onclick={() => sync({ again: true })}>{t.again}</Button>
    {/snippet}
  </Notice>
{:else if pair.withheld && pair.changes.some((change) => change.fate.state === 'open')}
  <Notice tone="neutral">{t.withheld}</Notice>
{:else if offer.value && offer.value[0].calls > 0}
  {const [{ model, cost_usd }, { provider }] = $derived(offer.value)}
  <Notice>
    {whole ? t.modelCompares(model) : t.modelWrites(model, pair.awaiting_model)}{cost_usd === null
      ? '.'
      : t.costs(format.dollars(cost_usd))}
    {#snippet action()}
      {#if provider === 'none'}
        <Button small onclick={() => go('settings')}>{t.chooseModel}</Button>
      {:else}
        <Button small busy={syncing.busy} onclick={() => sync({})}>{t.askModel}</Button>
      {/if}
    {/snippet}
  </Notice>
{/if}
