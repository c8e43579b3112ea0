<script lang="ts">
  import X from '@lucide/svelte/icons/x';

  import type { EnrichedPage, Enrichment, EnrichState } from '$api';
  import { errorText, format, words } from '$app';
  import { Button, Notice } from '$kit';

  import { t } from './messages';

  let { report, onclose }: { report: Enrichment; onclose: () => void } = $props();
  const inState = (wanted: EnrichState) => report.pages.filter(({ state }) => state === wanted).length;

  const sentences = $derived.by(() => {
    const { model, cost_usd, stopped, with_a_model } = report;
    const [written, proposed] = [inState('written'), inState('proposed')];
    const idle = written + proposed === 0 && !stopped;
    return [
      written > 0 && t.written(written),
      proposed > 0 && t.proposed(proposed),
      idle && t.nothingNew,
      idle && !model && t.onlyConfident,
      model && cost_usd > 0 && t.spent(model, format.dollars(cost_usd)),
      stopped?.why === 'model'
        ? errorText({ facts: stopped.error, message: stopped.message })
        : stopped && t.stop[stopped.why],
      !stopped && with_a_model?.cost_usd && t.withModel(format.dollars(with_a_model.cost_usd)),
    ].filter(Boolean);
  });

  function remarksOn({ page, state, dropped, error, message }: EnrichedPage) {
    return [
      ...dropped.map(({ pick, was_candidate }) => (was_candidate ? t.oneTooMany : t.notCandidate)(pick)),
      ...(state === 'unanswered' ? [t.unanswered] : []),
      ...(error ? [errorText({ facts: error, message })] : []),
    ].map((text) => ({ page, text }));
  }
  const remarks = $derived(report.pages.flatMap(remarksOn));
</script>

<div class="report">
  <Notice tone={report.stopped?.why === 'model' || remarks.length > 0 ? 'warn' : 'neutral'}>
    {sentences.join(' ')}
    {#if remarks.length > 0}
      <details class="small">
        <summary>{t.remarks(remarks.length)}</summary>
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <ul tabindex="0">
          {#each remarks as { page, text }, index (index)}<li><b>{page}</b>: {text}</li>{/each}
        </ul>
      </details>
    {/if}
    {#snippet action()}<Button
        small
        variant="ghost"
        icon={X}
        label={words.close}
        onclick={onclose}
      />{/snippet}
  </Notice>
</div>

<style>
  .report {
    flex: none;
    padding: 6px;
    border-bottom: 1px solid var(--line);
  }

  summary {
    width: fit-content;
    cursor: pointer;
  }

  ul {
    max-height: 120px;
    padding-left: 18px;
    overflow: auto;
  }
</style>
