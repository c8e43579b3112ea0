<script lang="ts">
  import { Button, Switch } from '$kit';

  import { t } from './messages';

  interface Props {
    live: boolean;
    model: string | null;
    waiting: number;
    onswitch: () => void;
    onreview: () => void;
  }

  let { live, model, waiting, onswitch, onreview }: Props = $props();
  const meaning = $derived(`${live ? t.liveMeaning : `${t.dryRun}. ${t.dryRunMeaning}`} ${t.chooser(model)}`);
</script>

<div class={['bar row', { live }]}>
  <Switch label={t.live} checked={live} onchange={onswitch} />
  <p class="grow clip muted small" title={meaning}>{meaning}</p>
  {#if waiting > 0}<Button small variant="ghost" onclick={onreview}>{t.inReview(waiting)}</Button>{/if}
</div>

<style>
  .bar {
    flex: none;
    gap: 12px;
    height: 36px;
    padding: 0 12px 0 16px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }

  .live {
    --muted: var(--warn);
    background: var(--warn-soft);
  }
</style>
