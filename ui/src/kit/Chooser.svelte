<script lang="ts" generics="T">
  import Search from '@lucide/svelte/icons/search';
  import { Command } from 'bits-ui';
  import type { Snippet } from 'svelte';

  import Dialog from './Dialog.svelte';

  interface Props {
    title: string;
    placeholder: string;
    typed: string;
    /** Those that match what is typed, the best first. */
    items: T[];
    key: (item: T) => string;
    /** Said when there is none. */
    nothing: string;
    onchoose: (item: T) => void;
    onclose: () => void;
    onkeydown?: (event: KeyboardEvent) => void;
    row: Snippet<[T]>;
  }

  /** A dialog in which typing narrows a list, and Enter takes a row. */
  let {
    title,
    placeholder,
    typed = $bindable(),
    items,
    key,
    nothing,
    onchoose,
    onclose,
    onkeydown,
    row,
  }: Props = $props();
  let chosen = $derived(items[0] === undefined ? '' : key(items[0]));
</script>

<Dialog {title} width={580} bare {onclose}>
  <Command.Root
    class="chooser"
    label={title}
    shouldFilter={false}
    vimBindings={false}
    loop
    bind:value={chosen}
  >
    <div class="search row muted">
      <Search />
      <Command.Input data-autofocus {placeholder} bind:value={typed} {onkeydown} />
    </div>
    <Command.List aria-label={title} tabindex={0}>
      <Command.Viewport>
        {#each items as item (key(item))}
          <Command.Item class="row" value={key(item)} onSelect={() => onchoose(item)}>
            {@render row(item)}
          </Command.Item>
        {/each}
      </Command.Viewport>
    </Command.List>
    {#if items.length === 0 && nothing}<p class="muted">{nothing}</p>{/if}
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

  :global(.chooser [data-command-list]) {
    max-height: min(384px, 60vh);
    padding: 6px;
    overflow: auto;
    scroll-padding: 6px;
  }

  :global(.chooser [data-command-item]) {
    height: 34px;
    padding: 0 10px;
    border-radius: var(--radius);
    cursor: default;
  }

  :global(.chooser [data-selected]) {
    background: var(--accent-soft);
  }

  p {
    padding: 8px 16px 20px;
  }
</style>
