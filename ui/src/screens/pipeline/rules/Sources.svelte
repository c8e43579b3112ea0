<script lang="ts">
  import FolderGit from '@lucide/svelte/icons/folder-git-2';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';

  import { commands, type SourceList } from '$api';
  import { type Query, task, toastUndoable } from '$app';
  import { Badge, Button, Loaded, Section } from '$kit';

  import { t as shared } from '../messages';
  import { addSource, work } from '../work.svelte';
  import { t } from './messages';

  let { sources }: { sources: Query<SourceList> } = $props();

  const remove = task(async (path: string) => {
    await commands.removeIngestSource(path);
    toastUndoable(t.removed, () => commands.addIngestSource(path));
  });
</script>

<Section title={t.sources}>
  {#snippet tools()}
    <Button icon={Plus} busy={addSource.busy} onclick={addSource.run}>{shared.addRepository}</Button>
  {/snippet}
  <Loaded query={sources}>
    {#snippet children({ repositories })}
      {#each repositories as { path, holds_vault, is_readable, needs_start } (path)}
        <div class="row card" data-source>
          <FolderGit class="muted" />
          <div class="grow">
            <p>{path}</p>
            {#if holds_vault}<p class="muted small">{t.holdsVault}</p>{/if}
          </div>
          {#if is_readable}
            <Button small onclick={() => (work.starting = path)}>{needs_start ? t.start : t.goBack}</Button>
          {:else}
            <Badge tone="bad">{t.unreadable}</Badge>
          {/if}
          {#if !holds_vault}
            <Button small variant="ghost" icon={X} label={t.remove(path)} onclick={() => remove.run(path)} />
          {/if}
        </div>
      {:else}
        <p class="muted">{t.noSources}</p>
      {/each}
    {/snippet}
  </Loaded>
</Section>

<style>
  .card {
    padding: 6px 8px 6px 10px;
    border-radius: 8px;
    overflow-wrap: anywhere;
  }
</style>
