<script lang="ts">
  import type { LogImportRequest } from '$api';
  import { words } from '$app';
  import { Button, Dialog, Field } from '$kit';

  import { t } from './messages';
  import { importLog, work } from './work.svelte';

  let { request, why, unnamed }: { request: LogImportRequest; why: string; unnamed: boolean } = $props();
  let columns = $derived(request.columns?.join(', ') ?? '');
  let timeColumn = $derived(request.time_column ?? '');
  const onclose = () => (work.unclear = undefined);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void importLog.run({
      file: request.file,
      columns: columns ? columns.split(',').map((name) => name.trim()) : [],
      time_column: timeColumn.trim() || null,
    });
  }
</script>

<Dialog title={t.importLog} {onclose}>
  <p>{why}</p>
  <form id="columns" class="stack" onsubmit={submit}>
    {#if unnamed}
      <Field label={t.columns} hint="id, created_at, operation, actor, summary, tokens_used">
        <input data-autofocus required spellcheck="false" bind:value={columns} />
      </Field>
    {/if}
    <Field label={t.timeColumn}>
      <input data-autofocus required={!unnamed} spellcheck="false" bind:value={timeColumn} />
    </Field>
  </form>
  {#snippet footer()}
    <Button onclick={onclose}>{words.cancel}</Button>
    <Button type="submit" form="columns" variant="primary">{t.importLog}</Button>
  {/snippet}
</Dialog>
