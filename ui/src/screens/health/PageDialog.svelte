<script lang="ts">
  import { commands } from '$api';
  import { errorText, query } from '$app';
  import { Dialog, SearchField } from '$kit';

  import { t } from './messages';

  interface Props {
    /** What is searched for at first. */
    start: string;
    onchoose: (page: string) => void;
    onclose: () => void;
  }

  let { start, onchoose, onclose }: Props = $props();
  let typed = $derived(start);
  const found = query(() => commands.search({ query: typed, any_word: true, limit: 8 }), ['files']);
  const hits = $derived(found.value?.hits ?? []);
  let pointed = $derived(hits[0]);

  function choose(page: string) {
    onchoose(page);
    onclose();
  }

  // Enter may come before the answer to the last letter, and must not take a page of the answer before.
  let entered = $state(false);
  $effect(() => {
    if (!entered || found.stale) return;
    entered = false;
    if (pointed) choose(pointed.page);
  });
</script>

<Dialog title={t.anotherPage} width={580} bare {onclose}>
  <SearchField
    label={t.searchPages}
    bind:value={typed}
    onstep={(by) => (pointed = hits[hits.findIndex((hit) => hit === pointed) + by] ?? pointed)}
    onenter={() => (entered = true)}
  />
  <div class="hits">
    {#each hits as hit (hit.page)}
      <button type="button" class="row" aria-current={hit === pointed} onclick={() => choose(hit.page)}>
        <span class="clip">{hit.title}</span>
        <span class="grow clip muted small">{hit.page}</span>
      </button>
    {:else}
      {#if !found.stale}<p class="muted">{found.error ? errorText(found.error) : t.noPage}</p>{/if}
    {/each}
  </div>
</Dialog>

<style>
  .hits {
    padding: 6px;
  }

  button,
  p {
    width: 100%;
    padding: 7px 10px;
    border-radius: var(--radius);
  }

  button:hover {
    background: var(--hover);
  }

  button[aria-current='true'] {
    background: var(--accent-soft);
  }

  .grow {
    min-width: 30%;
  }
</style>
