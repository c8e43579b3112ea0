<script lang="ts">
  import type { Preview } from '$api';
  import { Badge, DiffView, FileCard } from '$kit';

  import FlagNotice from '../review/FlagNotice.svelte';
  import { t } from './messages';

  let { previews }: { previews: Preview[] } = $props();
</script>

{#each previews as { id, author, flags, files } (id)}
  {#each flags as flag, index (index)}<FlagNotice {flag} />{/each}
  {#each files as { path, blocks } (path)}
    <FileCard {path}>
      {#snippet tools()}{#if author.by === 'model'}<Badge>{author.model}</Badge>{/if}{/snippet}
      <DiffView {blocks} layout="unified" />
    </FileCard>
  {/each}
{:else}
  <p class="muted">{t.nothingTicked}</p>
{/each}
