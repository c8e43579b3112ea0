<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';

  import type { MirrorStatus } from '$api';
  import { PageLink } from '$kit';

  import { stateLooks, stateText } from './looks';
  import { t } from './messages';
  import { keyOf, type Named } from './work';

  interface Props {
    pair: MirrorStatus;
    pairs: MirrorStatus[];
    onselect: (pair: Named) => void;
  }

  /** Where the mirror's changes come from, and which mirrors they reach next. */
  let { pair, pairs, onselect }: Props = $props();
  const upstream = $derived.by(() => {
    const chain = [pair];
    for (let above; (above = pairs.find((other) => other.mirror === chain[0]?.source));) chain.unshift(above);
    return chain;
  });
  const downstream = $derived(pairs.filter((other) => other.source === pair.mirror));
</script>

{#snippet node(own: MirrorStatus)}
  {const { tone, icon: Icon } = $derived(stateLooks[own.state])}
  <button
    type="button"
    class="row node"
    data-tone={tone}
    aria-current={own === pair || undefined}
    onclick={() => onselect(own)}
  >
    <Icon role="img" aria-label={stateText(own)} /><span class="clip">{own.mirror}</span>
  </button>
{/snippet}

<div class="row wrap small" role="group" aria-label={t.cascade}>
  <span class="row node"><PageLink page={upstream[0]?.source ?? pair.source} /></span>
  {#each upstream as own (keyOf(own))}<ArrowRight class="muted" />{@render node(own)}{/each}
  {#if downstream.length > 0}<ArrowRight class="muted" />{/if}
  {#each downstream as own (keyOf(own))}{@render node(own)}{/each}
</div>

<style>
  div {
    gap: 6px;
  }

  .node {
    gap: 6px;
    max-width: 100%;
    min-height: 26px;
    padding: 0 9px;
    border: 1px solid var(--line);
    border-radius: 13px;
  }

  button:hover,
  [aria-current] {
    background: var(--hover);
  }

  .node[aria-current] {
    border-color: var(--line-strong);
    font-weight: 500;
  }

  button :global(svg) {
    color: var(--tone);
  }
</style>
