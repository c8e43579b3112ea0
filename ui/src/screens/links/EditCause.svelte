<script lang="ts">
  import type { EditCauseProps } from '$app';

  import { t } from './messages';
  import { reasonsText } from './reasons';

  /** Each edit adds the same links, so their reasons stand beside the first alone. */
  let { cause, file, edit }: EditCauseProps<'links'> = $props();
</script>

{#if edit.number === file.edits[0]?.number}
  <dl class="small">
    {#each cause.links as { page, title, reasons } (page)}
      {const why = $derived(reasonsText(reasons) || t.byName)}
      <dt class="clip" title={page}>{title}</dt>
      <dd class="clip muted" title={why}>{why}</dd>
    {/each}
  </dl>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 1px 12px;
  }

  dt {
    font-weight: 500;
  }
</style>
