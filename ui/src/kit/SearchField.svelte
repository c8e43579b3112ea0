<script lang="ts">
  import Search from '@lucide/svelte/icons/search';

  import Keys from './Keys.svelte';

  interface Props {
    label: string;
    value: string;
    /** Shown as a hint. `useActions` is what makes the key work. */
    keys?: string;
    /** The up and down arrows, for the list that the field narrows. */
    onstep?: (by: -1 | 1) => void;
    onenter?: () => void;
  }

  /** Escape gives the keys back to the screen. */
  let { label, value = $bindable(), keys, onstep, onenter }: Props = $props();
  let input = $state<HTMLInputElement>();

  export function focus() {
    input?.focus();
    input?.select();
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') onstep?.(event.key === 'ArrowUp' ? -1 : 1);
    else if (event.key === 'Enter') onenter?.();
    else if (event.key !== 'Escape') return;
    if (!event.key.startsWith('Arrow')) input?.blur();
    event.preventDefault();
  }
</script>

<div class="row">
  <Search class="muted" />
  <input
    type="text"
    role="searchbox"
    aria-label={label}
    placeholder={label}
    spellcheck="false"
    autocomplete="off"
    bind:this={input}
    bind:value
    {onkeydown}
  />
  {#if keys && !value}<span class="row" aria-hidden="true"><Keys {keys} /></span>{/if}
</div>

<style>
  div {
    flex: none;
    height: 40px;
    padding: 0 12px 0 16px;
    border-bottom: 1px solid var(--line);
  }

  div:focus-within {
    box-shadow: inset 0 -2px var(--accent);
  }

  div input[role='searchbox'] {
    flex: 1;
    padding: 0;
    border: 0;
    outline: 0;
    background: none;
    text-overflow: ellipsis;
  }
</style>
