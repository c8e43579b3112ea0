<script lang="ts">
  import { commands } from '$api';
  import { attempt, undo, words } from '$app';
  import { Button, Dialog } from '$kit';

  import { undoing } from '../app/undo.svelte';
  import { t } from './messages';

  const close = () => (undoing.refused = undefined);
</script>

{#each undoing.refused ? [undoing.refused] : [] as { request, facts } (facts)}
  <Dialog title={t.conflict} width={860} onclose={close}>
    <p>{t.conflictMeaning(facts.path)}</p>
    {#each facts.conflicts as conflict, index (index)}
      <h3>{t.line(conflict.line)}</h3>
      <div class="versions">
        {#each ['before', 'written', 'now'] as const as version (version)}
          <div class="card">
            <span class="muted small">{t[version]}</span>
            {#if conflict[version]}<pre>{conflict[version]}</pre>{:else}<p class="muted">
                <i>{t.noLines}</i>
              </p>{/if}
          </div>
        {/each}
      </div>
    {/each}
    {#snippet footer()}
      <Button onclick={() => attempt(() => commands.openInEditor(facts.path))}>{words.openInEditor}</Button>
      {#if facts.others > 0}
        <Button
          onclick={() => {
            void attempt(() => undo({ ...request, skip_conflicts: true }));
            close();
          }}
        >
          {t.undoOthers(facts.others)}
        </Button>
      {/if}
      <Button data-autofocus variant="primary" onclick={close}>{words.close}</Button>
    {/snippet}
  </Dialog>
{/each}

<style>
  .versions {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 8px;
  }

  .card {
    padding: 8px 10px;
    background: var(--sunken);
  }
</style>
