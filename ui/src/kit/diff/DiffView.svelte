<script lang="ts">
  import UnfoldVertical from '@lucide/svelte/icons/unfold-vertical';
  import type { Snippet } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';

  import type { Block, Row } from '$api';
  import { format, looks, messages } from '$app';

  import Chunk from './Chunk.svelte';
  import { chunks, folded, sameRows, stacked } from './rows';

  interface Props {
    blocks: Block[];
    /** By default, the user's choice. A new or deleted file always has one column. */
    layout?: 'split' | 'unified';
    /** Wraps each changed block, given its edits, its position among `blocks`, and its rows to render. */
    change?: Snippet<[edits: number[], index: number, rows: Snippet]>;
  }

  let { blocks, layout, change }: Props = $props();
  const t = messages(
    { unchanged: (lines: number) => format.count(lines, 'unchanged line', 'unchanged lines') },
    { unchanged: (lines) => format.count(lines, 'línea sin cambios', 'líneas sin cambios') },
  );

  const CHUNK_ROWS = 20;
  const EAGER_BLOCKS = 9;
  const unfolded = new SvelteSet<number>();
  const lacks = (side: keyof Row) =>
    blocks.every((block) => block.type === 'changed' && !block.rows.some((row) => row[side]));
  const split = $derived((layout ?? looks.chosen.diff_layout) === 'split' && !lacks('old') && !lacks('new'));
</script>

{#snippet lines(rows: Row[], index: number, changed = false)}
  {#each chunks(changed && !split ? stacked(rows) : rows, CHUNK_ROWS) as chunk, at (at)}
    <Chunk rows={chunk} {changed} {split} eager={at === 0 && index < EAGER_BLOCKS} />
  {/each}
{/snippet}

<div class="diff">
  {#each blocks as block, index (index)}
    {#if block.type === 'changed'}
      {#snippet rows()}{@render lines(block.rows, index, true)}{/snippet}
      {#if change}{@render change(block.edits, index, rows)}{:else}{@render rows()}{/if}
    {:else}
      {const fold = $derived(
        !unfolded.has(block.old_start) && folded(block, index === 0, index === blocks.length - 1),
      )}
      {#if fold}
        {@render lines(sameRows(block, 0, fold[0]), index)}
        <button type="button" class="fold row small muted" onclick={() => unfolded.add(block.old_start)}>
          <UnfoldVertical />
          <span>{t.unchanged(fold[1] - fold[0])}</span>
          {#if block.heading && index < blocks.length - 1}<b class="clip">{block.heading}</b>{/if}
        </button>
        {@render lines(sameRows(block, fold[1]), index)}
      {:else}
        {@render lines(sameRows(block), index)}
      {/if}
    {/if}
  {/each}
</div>

<style>
  .fold {
    gap: 12px;
    width: 100%;
    height: 26px;
    padding: 0 12px 0 23px;
    background: var(--sunken);
    white-space: nowrap;
  }

  .fold span {
    margin-left: 8px;
  }

  .fold:hover {
    background: var(--accent-soft);
    color: var(--accent);
  }

  b {
    color: var(--text);
  }
</style>
