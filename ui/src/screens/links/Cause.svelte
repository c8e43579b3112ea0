<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';

  import { type CauseProps, go, useActions } from '$app';
  import { Button, PageLink } from '$kit';

  import { t } from './messages';
  import { reasonsText } from './reasons';

  let { cause, preview }: CauseProps<'links'> = $props();
  const { author } = $derived(preview);
  const change = () => go('links', { page: cause.page });

  useActions(
    () => t.title,
    () => [{ label: t.change, keys: ['l'], icon: ListChecks, run: change }],
  );
</script>

<div class="stack">
  <div class="row">
    <p class="grow muted">
      {#if author.by === 'model'}
        {t.chosen(author.model)}
      {:else}
        {cause.links.every((link) => link.named) ? t.named : t.confident}
      {/if}
    </p>
    <Button small icon={ListChecks} keys="l" onclick={change}>{t.change}</Button>
  </div>
  {#each cause.links as { page, title, reasons, named } (page)}
    <div class="link-cause">
      <div class="row"><PageLink {page} {title} /><span class="grow clip muted small">{page}</span></div>
      <p class="muted small">{[named && t.byName, reasonsText(reasons)].filter(Boolean).join(' · ')}</p>
    </div>
  {/each}
</div>

<style>
  .link-cause {
    overflow-wrap: anywhere;
  }
</style>
