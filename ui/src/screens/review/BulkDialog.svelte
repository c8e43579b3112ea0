<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { VList } from 'virtua/svelte';

  import { commands, type QueueEntry } from '$api';
  import { errorText, task, toast, toastUndoable, undo, words } from '$app';
  import { Badge, Button, Dialog } from '$kit';

  import { decisionsOfVault } from './decisions.svelte';
  import { t } from './messages';

  interface Props {
    entries: QueueEntry[];
    onapplied: (ids: number[]) => void;
    onclose: () => void;
  }

  let { entries, onapplied, onclose }: Props = $props();
  const ROW_HEIGHT = 30;
  const decisions = decisionsOfVault();
  // What the person undid, or has begun to change, goes in only if they tick it.
  const chosen = new SvelteSet(
    untrack(() => entries.filter(({ id, undone }) => !undone && !decisions.touched(id)).map(({ id }) => id)),
  );
  const choose = (id: number, wanted: boolean) => (wanted ? chosen.add(id) : chosen.delete(id));

  const approve = task(async () => {
    const ids = entries.map(({ id }) => id).filter((id) => chosen.has(id));
    onclose();
    const { operation, applied, skipped } = await commands.approveClear({ ids });
    const done = applied.map((approval) => approval.proposal);
    done.forEach((id) => decisions.forget(id));
    onapplied(done);

    const failed = skipped.filter(({ error }) => error);
    for (const { error, message } of failed) toast(errorText({ facts: error, message }), { tone: 'bad' });
    const unclear = skipped.length - failed.length;
    const text = [t.bulkDone(done.length), unclear > 0 ? t.bulkSkipped(unclear) : ''].join(' ');
    if (operation === null) toast(text, { tone: 'warn' });
    else toastUndoable(text, () => undo({ id: operation }));
  });
</script>

<Dialog title={t.bulkTitle} width={640} {onclose}>
  <p class="muted">{t.bulkMeaning}</p>
  <div class="card">
    <label class="row all">
      <input
        type="checkbox"
        checked={chosen.size === entries.length}
        indeterminate={chosen.size > 0 && chosen.size < entries.length}
        onchange={({ currentTarget }) => entries.forEach(({ id }) => choose(id, currentTarget.checked))}
      />
      {t.bulkAll}
    </label>
    <VList
      data={entries}
      getKey={(entry) => entry.id}
      style="height: {Math.min(entries.length, 9) * ROW_HEIGHT}px"
    >
      {#snippet children({ id, kind, pages, reason, undone })}
        <label class="row" style:height="{ROW_HEIGHT}px">
          <input
            type="checkbox"
            checked={chosen.has(id)}
            onchange={({ currentTarget }) => choose(id, currentTarget.checked)}
          />
          <span class="clip">{pages.join(', ')}</span>
          <span class="grow clip muted small">{words.summary(reason, kind)}</span>
          {#if undone}<Badge>{t.wasUndone}</Badge>{:else if decisions.touched(id)}<Badge>
              {t.hasChoices}
            </Badge>{/if}
        </label>
      {/snippet}
    </VList>
  </div>
  {#snippet footer()}
    <Button onclick={onclose}>{words.cancel}</Button>
    <Button
      data-autofocus={chosen.size ? '' : undefined}
      variant="primary"
      disabled={chosen.size === 0}
      onclick={approve.run}
    >
      {t.bulkApply(chosen.size)}
    </Button>
  {/snippet}
</Dialog>

<style>
  label {
    padding: 0 10px;
  }

  .all {
    height: 32px;
    border-bottom: 1px solid var(--line);
    font-weight: 500;
  }
</style>
