<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Search from '@lucide/svelte/icons/search';
  import { Command } from 'bits-ui';

  import { commands } from '$api';
  import { errorText, messages, query } from '$app';

  import Dialog from './Dialog.svelte';

  interface Props {
    title: string;
    /** What is searched for at first. */
    start?: string;
    /** A page that is not on offer. */
    except?: string;
    ticked?: string[];
    onchoose: (page: string) => void;
    onclose: () => void;
  }

  /** A dialog that finds one page by search. */
  let { title, start = '', except, ticked = [], onchoose, onclose }: Props = $props();
  const t = messages(
    { searchHint: 'Search by title, tag or text', noHit: 'No page matches.' },
    { searchHint: 'Busca por título, etiqueta o texto', noHit: 'Ninguna página coincide.' },
  );
  let typed = $derived(start);
  // Words that the person did not type are a guess, so a page need not have them all.
  const found = query(() => commands.search({ query: typed, any_word: typed === start }), ['files']);
  const hits = $derived(found.value?.hits.filter(({ page }) => page !== except) ?? []);
  let chosen = $derived(hits[0]?.page ?? '');

  // Enter can come before the answer to the last letter, and then means the best hit of that answer.
  let entered = $state(false);
  function awaitAnswer(event: KeyboardEvent) {
    if (event.key !== 'Enter' || !found.stale) return;
    event.preventDefault();
    event.stopPropagation();
    entered = true;
  }
  $effect(() => {
    if (!entered || found.stale) return;
    entered = false;
    if (hits[0]) onchoose(hits[0].page);
  });
</script>

<Dialog {title} width={580} bare {onclose}>
  <Command.Root
    class="page-picker"
    label={title}
    shouldFilter={false}
    vimBindings={false}
    loop
    bind:value={chosen}
  >
    <div class="search row muted">
      <Search />
      <Command.Input data-autofocus placeholder={t.searchHint} bind:value={typed} onkeydown={awaitAnswer} />
    </div>
    <Command.List aria-label={title} tabindex={0}>
      <Command.Viewport>
        {#each hits as { page, title: name } (page)}
          <Command.Item class="row" value={page} onSelect={() => onchoose(page)}>
            <span class="clip">{name}</span>
            <span class="grow muted small clip">{page}</span>
            {#if ticked.includes(page)}<Check />{/if}
          </Command.Item>
        {/each}
      </Command.Viewport>
    </Command.List>
    {#if hits.length === 0 && !found.stale}
      <p class="muted">{found.error ? errorText(found.error) : t.noHit}</p>
    {/if}
  </Command.Root>
</Dialog>

<style>
  .search {
    padding: 0 16px;
    border-bottom: 1px solid var(--line);
  }

  .search :global(input[data-command-input]) {
    flex: 1;
    height: 48px;
    border: 0;
    outline: 0;
    color: var(--text);
  }

  :global(.page-picker [data-command-list]) {
    max-height: min(384px, 60vh);
    padding: 6px;
    overflow: auto;
  }

  :global(.page-picker [data-command-item]) {
    padding: 7px 10px;
    border-radius: var(--radius);
    cursor: default;
  }

  :global(.page-picker [data-selected]) {
    background: var(--accent-soft);
  }

  p {
    padding: 8px 16px 20px;
  }
</style>
