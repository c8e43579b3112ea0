<script lang="ts">
  import Link2 from '@lucide/svelte/icons/link-2';

  import { commands } from '$api';
  import { go, query, words } from '$app';
  import { Badge, Button, EmptyState, Loaded, Marked } from '$kit';

  import { t } from './messages';
  import { readingInVault } from './reading.svelte';

  let { page }: { page: string } = $props();
  const reading = readingInVault();
  let limit = $state(50);
  const found = query(() => commands.pageBacklinks({ page, limit }), ['files']);
</script>

<Loaded query={found}>
  {#snippet children({ backlinks, total })}
    {#if total > 0}
      <ul>
        {#each backlinks as { page, title, in_related, links, excerpts } (page)}
          <li>
            <div class="row">
              <button type="button" class="title clip" onclick={() => reading.follow({ page })}>
                {title}
              </button>
              <span class="grow clip muted small">{page}</span>
              {#if links > 1}<span class="count muted small">{t.links(links)}</span>{/if}
              {#if in_related}<Badge tone="accent">related</Badge>{/if}
            </div>
            {#each excerpts as excerpt, index (index)}
              <button
                type="button"
                class="excerpt muted small"
                onclick={() => reading.follow({ page, line: excerpt.line })}
              >
                <Marked {excerpt} />
              </button>
            {/each}
          </li>
        {/each}
      </ul>
      {#if backlinks.length < total}
        <div class="more">
          <Button onclick={() => (limit *= 2)}>{words.showMore(total - backlinks.length)}</Button>
        </div>
      {/if}
    {:else}
      <EmptyState icon={Link2} title={t.noBacklinks} text={t.noBacklinksMeaning}>
        <Button onclick={() => go('links', { page, tab: 'orphans' })}>{t.findLinks}</Button>
      </EmptyState>
    {/if}
  {/snippet}
</Loaded>

<style>
  ul {
    padding: 0;
    list-style: none;
  }

  li,
  .more {
    padding: 8px 16px;
  }

  li {
    border-bottom: 1px solid var(--line);
  }

  .title {
    min-height: 24px;
    font-weight: 500;
  }

  .count {
    flex: none;
  }

  .excerpt {
    display: block;
    padding: 3px 0;
    overflow-wrap: anywhere;
  }

  li button:hover {
    color: var(--accent);
  }
</style>
