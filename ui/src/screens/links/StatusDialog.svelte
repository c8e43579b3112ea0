<script lang="ts">
  import { untrack } from 'svelte';

  import { commands, type LinkStatus } from '$api';
  import { task, toast, words } from '$app';
  import { Button, Dialog } from '$kit';

  import { t } from './messages';

  let { statuses, onclose }: { statuses: LinkStatus[]; onclose: () => void } = $props();
  let accepted = $state(untrack(() => statuses.filter((own) => own.accepted).map((own) => own.status)));

  const save = task(async () => {
    await commands.setLinkStatuses({ accepted });
    onclose();
    toast(t.statusesSaved);
  });
</script>

<Dialog title={t.statusesTitle} {onclose}>
  <p class="muted">{t.statusesMeaning}</p>
  <div class="stack">
    {#each statuses as { status, pages } (status)}
      <label class="row">
        <input type="checkbox" value={status} bind:group={accepted} />
        <span class="grow clip">{status}</span>
        <span class="muted small number">{t.pageCount(pages)}</span>
      </label>
    {/each}
  </div>
  {#snippet footer()}
    <Button onclick={onclose}>{words.cancel}</Button>
    <Button variant="primary" busy={save.busy} onclick={save.run}>{words.save}</Button>
  {/snippet}
</Dialog>
