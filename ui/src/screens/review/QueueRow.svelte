<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';

  import type { QueueEntry } from '$api';
  import { format, words } from '$app';

  import { riskLooks } from './looks';
  import { t } from './messages';

  let { entry, touched }: { entry: QueueEntry; touched: boolean } = $props();
  const look = $derived(riskLooks[entry.risk]);
  // The core words a mirror's reason in English, and the row has no cause to word it from.
  const reason = $derived(entry.kind === 'mirror' ? t.edits(entry.edits) : entry.reason);
  const page = $derived(entry.pages[0] ?? '');
</script>

<div class="entry" data-tone={look.tone} title={entry.pages.join('\n')}>
  <look.icon aria-label={t.risk[entry.risk]} role="img" />
  <div class="row">
    <b class="clip">{format.fileName(page) || words.kind[entry.kind]}</b>
    <span class="folder clip muted small">
      {entry.pages.length > 1 ? t.morePages(entry.pages.length - 1) : format.folder(page).slice(0, -1)}
    </span>
    {#if touched}<Pencil class="muted" aria-label={t.hasChoices} role="img" />{/if}
    <span class="muted small">{words.kind[entry.kind]}</span>
  </div>
  <p class={['clip small', entry.flags[0] && !entry.rejection ? 'flag' : 'muted']}>
    {entry.rejection ?? (entry.flags[0] ? t.flag[entry.flags[0]] : reason)}
  </p>
</div>

<style>
  .entry {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: 1px 8px;
  }

  .entry > :global(svg),
  .flag {
    color: var(--tone);
  }

  .row {
    gap: 6px;
  }

  b {
    font-weight: 500;
  }

  .folder {
    flex: 1 1 0;
  }

  p {
    grid-column: 2;
  }
</style>
