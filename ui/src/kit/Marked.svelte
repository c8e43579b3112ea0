<script lang="ts">
  import type { Excerpt } from '$api';

  /** The text of an excerpt, with the words that the core marked. */
  let { excerpt }: { excerpt: Excerpt } = $props();
</script>

{#each excerpt.parts as { text, marked }, index (index)}{#if marked}<mark>
      {text}
    </mark>{:else}{text}{/if}{/each}

<style>
  mark {
    border-radius: 2px;
    background: var(--warn-soft);
    box-shadow: 0 1px var(--chart-3);
    color: var(--text);
  }
</style>
