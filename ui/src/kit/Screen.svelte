<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** Filters and buttons, at the end of the title bar. */
    tools?: Snippet;
    /** The content takes the whole screen and scrolls its own parts. Otherwise it is a padded column. */
    fill?: boolean;
    /** The column's greatest width. */
    width?: number;
    children: Snippet;
  }

  let { title, tools, fill = false, width = 1100, children }: Props = $props();
</script>

<header class="row">
  <h1 class="grow">{title}</h1>
  {@render tools?.()}
</header>
{#if fill}
  {@render children()}
{:else}
  <div class="scroll"><div class="column stack" style:max-width="{width}px">{@render children()}</div></div>
{/if}

<style>
  header {
    flex: none;
    height: 46px;
    padding: 0 12px 0 16px;
    border-bottom: 1px solid var(--line);
  }

  h1 {
    min-width: max-content;
    font-size: 14px;
  }

  .column {
    gap: 24px;
    min-height: 100%;
    margin: auto;
    padding: 24px;
  }
</style>
