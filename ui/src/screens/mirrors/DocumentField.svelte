<script lang="ts">
  import { commands } from '$api';
  import { attempt, errorText, format, query } from '$app';
  import { Field } from '$kit';

  import { t } from './messages';

  interface Props {
    label: string;
    /** Any path can be typed. The list only helps. */
    value: string;
    input?: HTMLInputElement;
    first?: boolean;
    /** A document that is not offered. */
    except?: string;
    open: boolean;
    onfocus: () => void;
    onchosen: () => void;
  }

  let {
    label,
    value = $bindable(),
    input = $bindable(),
    first,
    except,
    open,
    onfocus,
    onchosen,
  }: Props = $props();
  const id = $props.id();
  const found = query(() => commands.mirrorDocuments(value), ['files']);
  const offered = (paths: string[] = []) => paths.filter((path) => path !== except);
  const paths = $derived(offered(found.value));
  let at = $state(0);

  function choose(path = value) {
    [value, at] = [path, 0];
    onchosen();
  }

  async function onkeydown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (by === undefined || event.isComposing) return;
    event.preventDefault();
    // Enter may come before the list for what was typed.
    if (by === 0)
      return choose(
        (found.stale ? offered(await attempt(() => commands.mirrorDocuments(value))) : paths)[at],
      );
    if (paths[at + by]) at += by;
    document.getElementById(`${id}-${at}`)?.scrollIntoView({ block: 'nearest' });
  }
</script>

<div class="stack">
  <Field {label}>
    <input
      role="combobox"
      autocomplete="off"
      spellcheck="false"
      placeholder={t.typePath}
      aria-autocomplete="list"
      aria-expanded={open && paths.length > 0}
      aria-controls={id}
      aria-activedescendant={open && paths[at] ? `${id}-${at}` : undefined}
      data-autofocus={first ? '' : undefined}
      bind:value
      bind:this={input}
      oninput={() => (at = 0)}
      {onfocus}
      {onkeydown}
    />
  </Field>
  {#if open && paths.length > 0}
    <div {id} class="documents" role="listbox" aria-label={label} tabindex="-1">
      {#each paths as path, index (path)}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
        <div
          id="{id}-{index}"
          class="clip"
          role="option"
          aria-selected={index === at}
          onclick={() => choose(path)}
        >
          <span class="muted">{format.folder(path)}</span>{format.fileName(path)}
        </div>
      {/each}
    </div>
  {:else if open}
    <p class="documents muted">{found.error ? errorText(found.error) : found.stale ? '' : t.noDocument}</p>
  {/if}
</div>

<style>
  .stack {
    gap: 4px;
  }

  .documents {
    height: 132px;
    padding: 3px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  p.documents {
    padding: 6px 9px;
  }

  [role='option'] {
    padding: 3px 6px;
    border-radius: 4px;
    cursor: default;
  }

  [role='option']:hover {
    background: var(--hover);
  }

  [role='option'][aria-selected='true'] {
    background: var(--accent-soft);
  }
</style>
