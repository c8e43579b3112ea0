<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { Command } from 'bits-ui';
  import { tick } from 'svelte';

  import { type Action, attempt } from '$app';
  import { Dialog, Keys } from '$kit';

  import { offered } from '../app/actions.svelte';
  import { t } from './messages';

  let { onclose }: { onclose: () => void } = $props();
  let typed = $state('');

  const fold = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  const everything = offered().flatMap(({ title, actions }) =>
    actions
      .filter((action) => action.enabled !== false && !action.moves)
      .map((action, index) => ({ title, action, id: `${title} ${index}` })),
  );
  const matches = $derived.by(() => {
    const wanted = fold(typed).trim();
    const leads = ({ action }: { action: Action }) => Number(fold(action.label).startsWith(wanted));
    return everything
      .filter(({ title, action }) =>
        wanted.split(' ').every((word) => fold(`${title} ${action.label}`).includes(word)),
      )
      .sort((a, b) => leads(b) - leads(a));
  });

  async function run(action: Action) {
    onclose();
    await tick();
    await attempt(action.run);
  }
</script>

<Dialog title={t.palette} width={580} bare {onclose}>
  <Command.Root class="palette" label={t.palette} shouldFilter={false} vimBindings={false} loop>
    <div class="search row muted">
      <Search />
      <Command.Input data-autofocus placeholder={t.paletteHint} bind:value={typed} />
    </div>
    <Command.List aria-label={t.palette} tabindex={0}>
      <Command.Viewport>
        {#each matches as { title, action, id } (id)}
          <Command.Item class="row" value={id} onSelect={() => run(action)}>
            <span class="icon row muted">
              {#if action.icon}<action.icon />{/if}
            </span>
            <span class="clip">{action.label}</span>
            <span class="grow muted small clip">{title}</span>
            {#if action.keys?.[0]}<Keys keys={action.keys[0]} />{/if}
          </Command.Item>
        {/each}
      </Command.Viewport>
    </Command.List>
    {#if matches.length === 0}<p class="muted">{t.noCommand}</p>{/if}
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
    padding: 0 2px;
    border: 0;
    outline: 0;
    color: var(--text);
    font-size: 15px;
  }

  :global(.palette [data-command-list]) {
    max-height: min(384px, 60vh);
    padding: 6px;
    overflow: auto;
    scroll-padding: 6px;
  }

  :global(.palette [data-command-item]) {
    height: 34px;
    padding: 0 10px;
    border-radius: var(--radius);
    cursor: default;
  }

  :global(.palette [data-selected]) {
    background: var(--accent-soft);
  }

  .icon {
    flex: none;
    width: 17px;
  }

  p {
    padding: 8px 16px 20px;
  }
</style>
