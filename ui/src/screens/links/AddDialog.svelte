<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Search from '@lucide/svelte/icons/search';
  import { Command } from 'bits-ui';

  import { commands, type LinkChecklist } from '$api';
  import { errorText, query } from '$app';
  import { Dialog } from '$kit';

  import { t } from './messages';

  interface Props {
    list: LinkChecklist;
    ticked: string[];
    onadd: (page: string) => void;
    onclose: () => void;
  }

  let { list, ticked, onadd, onclose }: Props = $props();
  let typed = $state('');
  const found = query(() => commands.search({ query: typed }), ['files']);
  const hits = $derived(found.value?.hits.filter(({ page }) => page !== list.page) ?? []);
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
    if (hits[0]) onadd(hits[0].page);
  });
</script>

<Dialog title={t.add} width={580} bare {onclose}>
  <Command.Root
    class="link-search"
    label={t.add}
    shouldFilter={false}
    vimBindings={false}
    loop
    bind:value={chosen}
  >
    <div class="search row muted">
      <Search />
      <Command.Input data-autofocus placeholder={t.searchHint} bind:value={typed} onkeydown={awaitAnswer} />
    </div>
    <Command.List aria-label={t.add} tabindex={0}>
      <Command.Viewport>
        {#each hits as { page, title } (page)}
          <Command.Item class="row" value={page} onSelect={() => onadd(page)}>
            <span class="clip">{title}</span>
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

  :global(.link-search [data-command-list]) {
    max-height: min(384px, 60vh);
    padding: 6px;
    overflow: auto;
  }

  :global(.link-search [data-command-item]) {
    padding: 7px 10px;
    border-radius: var(--radius);
    cursor: default;
  }

  :global(.link-search [data-selected]) {
    background: var(--accent-soft);
  }

  p {
    padding: 8px 16px 20px;
  }
</style>
