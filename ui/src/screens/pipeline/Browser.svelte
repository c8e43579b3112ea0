<script lang="ts" generics="T, Key extends string | number">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import type { Snippet } from 'svelte';

  import { format, words } from '$app';
  import { Badge, List, Split } from '$kit';

  import type { Line, Listing } from './listing.svelte';
  import { t } from './messages';
  import Swatch from './Swatch.svelte';

  interface Props {
    label: string;
    items: T[];
    /** More items match than these. */
    more: boolean;
    view: Listing<Key>;
    key: (item: T) => Key;
    line: (item: T) => Line;
    /** A way to what the list leaves out. */
    also?: { label: string; run: () => void };
    children: Snippet;
  }

  /** Commits or calls, beside the one that is selected. */
  let { label, items, more, view, key, line, also, children }: Props = $props();
</script>

<Split>
  {#snippet list()}
    {#if also}<button type="button" class="link small edge" onclick={also.run}>{also.label}</button>{/if}
    {#if items.length}
      <List
        {label}
        {items}
        {key}
        selected={view.selected}
        onselect={(item) => view.select(key(item))}
        onend={() => more && view.grow(items.length)}
      >
        {#snippet row(item)}
          {const { colour, title, cost, about, badge, sample, time } = $derived(line(item))}
          <div class="row">
            <Swatch {colour} />
            <span class="grow clip">{title}</span>
            {#if cost}<span class="number small">{cost}</span>{/if}
          </div>
          <div class="row muted small about">
            <span class="grow clip">{about}</span>
            {#if badge}<Badge tone={badge.tone}>{badge.text}</Badge>{/if}
            {#if sample}<FlaskConical role="img" aria-label={words.sample} />{/if}
            {format.ago(time)}
          </div>
        {/snippet}
      </List>
    {/if}
    {#if more}<p class="muted small edge">{t.firstOf(items.length)}</p>{/if}
  {/snippet}
  {@render children()}
</Split>

<style>
  .about {
    margin-left: 16px;
    white-space: nowrap;
  }

  .about :global(svg.lucide) {
    width: 12px;
    height: 12px;
  }

  .edge {
    padding: 5px 16px;
    background: var(--sunken);
  }
</style>
