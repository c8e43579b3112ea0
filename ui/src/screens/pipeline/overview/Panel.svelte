<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, tools, children }: { title: string; tools?: Snippet; children: Snippet } = $props();
</script>

<section class="card stack" aria-label={title}>
  <div class="row head">
    <h2 class="grow">{title}</h2>
    {@render tools?.()}
  </div>
  {@render children()}
</section>

<style>
  section {
    padding: 8px 14px 10px;
  }

  .head {
    min-height: 28px;
  }

  h2 {
    font-size: inherit;
  }

  section :global(table.data :is(th, td)) {
    padding: 4px 0 4px 12px;
    white-space: nowrap;
  }

  section :global(table.data :is(th, td):first-child) {
    padding-left: 0;
  }

  section :global(table.data :is(tfoot, tbody:last-child) tr:last-child td) {
    border-bottom: 0;
  }

  section :global(td button:hover) {
    color: var(--accent);
    text-decoration: underline;
  }
</style>
