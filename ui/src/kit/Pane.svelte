<script lang="ts">
  import type { HTMLAttributes } from 'svelte/elements';

  import { messages, useActions } from '$app';

  interface Props extends HTMLAttributes<HTMLElement> {
    /** Names the pane, and its keys in the key list. */
    label: string;
    /** The content lays itself out. Otherwise it is a padded column. */
    bare?: boolean;
    element?: HTMLElement;
  }

  /** What is selected in a list. The keys scroll it wherever the focus is. */
  let { label, bare = false, element = $bindable(), children, ...rest }: Props = $props();
  const t = messages({ down: 'Scroll down', up: 'Scroll up' }, { down: 'Bajar', up: 'Subir' });
  const scroll = (screens: number) => element?.scrollBy(0, screens * element.clientHeight);

  useActions(
    () => label,
    () => [
      { label: t.down, keys: ['space', 'pagedown'], moves: true, run: () => scroll(0.8) },
      { label: t.up, keys: ['shift+space', 'pageup'], moves: true, run: () => scroll(-0.8) },
    ],
  );
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class={['scroll', { bare }]} aria-label={label} tabindex="0" bind:this={element} {...rest}>
  {#if bare}{@render children?.()}{:else}<div class="stack">{@render children?.()}</div>{/if}
</section>

<style>
  section:focus-visible {
    outline: 0;
    box-shadow: inset 2px 0 var(--accent);
  }

  /* Most answers come before this would be noticed. */
  section[aria-busy='true'] {
    opacity: 0.5;
    transition: opacity 0s 0.2s;
  }

  .bare {
    display: flex;
    flex-direction: column;
    container-type: inline-size;
  }

  div {
    gap: 12px;
    padding: 14px 16px 24px;
  }

  div :global(h2) {
    overflow-wrap: anywhere;
  }
</style>
