<script lang="ts">
  import type { Snippet } from 'svelte';

  import { useActions } from '$app';

  import { t } from './messages';

  /** The pane beside a list. */
  let { title, children }: { title: string; children: Snippet } = $props();
  let pane = $state<HTMLElement>();
  const scroll = (screens: number) => pane?.scrollBy(0, screens * pane.clientHeight);

  useActions(
    () => t.title,
    () => [
      { label: t.pageDown, keys: ['space', 'pagedown'], moves: true, run: () => scroll(0.8) },
      { label: t.pageUp, keys: ['shift+space', 'pageup'], moves: true, run: () => scroll(-0.8) },
    ],
  );
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class="scroll" aria-label={t.details} tabindex="0" data-detail bind:this={pane}>
  <div class="stack">
    <h2>{title}</h2>
    {@render children()}
  </div>
</section>

<style>
  section {
    outline-offset: -2px;
  }

  div {
    gap: 14px;
    padding: 14px 16px 24px;
  }

  h2 {
    overflow-wrap: anywhere;
  }
</style>
