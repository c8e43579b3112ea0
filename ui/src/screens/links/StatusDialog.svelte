<script lang="ts">
  import { untrack } from 'svelte';

  import { commands, type LinkStatus } from '$api';
  import { toast, words } from '$app';
  import { FormDialog } from '$kit';

  import { t } from './messages';

  let { statuses, onclose }: { statuses: LinkStatus[]; onclose: () => void } = $props();
  let accepted = $state(untrack(() => statuses.filter((own) => own.accepted).map((own) => own.status)));

  async function save() {
    await commands.setLinkStatuses({ accepted });
    toast(t.statusesSaved);
  }
</script>

<FormDialog title={t.statusesTitle} action={words.save} {onclose} onsubmit={save}>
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
</FormDialog>
