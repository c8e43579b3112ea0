<script lang="ts">
  import type { LinkPage } from '$api';
  import { format } from '$app';
  import { Badge } from '$kit';

  import { t } from './messages';

  /** With `showHold`, it says why a live run leaves the page's links waiting. */
  let { entry, showHold }: { entry: LinkPage; showHold: boolean } = $props();
  const { waiting } = $derived(entry);
</script>

<div title={entry.page}>
  <div class="row">
    <b class="grow clip">{entry.title}</b>
    {#if waiting?.hold && showHold}
      <Badge tone="warn">{t.hold[waiting.hold]}</Badge>
    {:else if waiting?.titles.length}
      <Badge tone="accent">+{waiting.titles.length}</Badge>
    {/if}
  </div>
  <p class="clip muted small">
    {#if waiting}
      {waiting.titles.join(' · ') || t.cutOff}
    {:else}
      {[t.linksOut(entry.links), format.folder(entry.page).slice(0, -1)].filter(Boolean).join(' · ')}
    {/if}
  </p>
</div>
