<script lang="ts">
  import { commands, type IngestStart } from '$api';
  import { errorText, format, query, words } from '$app';
  import { Button, Dialog, Notice } from '$kit';

  import { t as shared } from '../messages';
  import { ingest, work } from '../work.svelte';
  import Cost from './Cost.svelte';
  import { t } from './messages';
  import { settled } from './settled.svelte';

  let { repository }: { repository: string } = $props();
  let choice = $state<'last' | 'since' | 'all' | 'now'>('last');
  let last = $state<number | null>(50);
  let since = $state('');

  const start: IngestStart | undefined = $derived.by(() => {
    if (choice === 'all') return 'all';
    if (choice === 'now') return { last: 0 };
    if (choice === 'since') return since.trim() ? { since } : undefined;
    return last && last > 0 && last < 1e9 && Number.isInteger(last) ? { last } : undefined;
  });
  const asked = settled(() => start);
  const estimate = query(
    () => asked.value && commands.estimateIngest({ repository, start: asked.value }),
    ['settings'],
  );
  const isBehind = $derived(asked.behind || estimate.stale);
  const status = query(() => commands.vaultStatus(), ['settings']);
  const onclose = () => (work.starting = undefined);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!start) return;
    void ingest.run({ repository, start });
    onclose();
  }
</script>

<Dialog title={t.whereToStart} width={520} {onclose}>
  <p class="muted">{t.startMeaning(repository)}</p>
  <form id="start" onsubmit={submit}>
    <div class="row">
      <label class="row">
        <input data-autofocus type="radio" name="start" value="last" bind:group={choice} />{t.startLast}
      </label>
      <input type="number" aria-label={t.startLast} bind:value={last} oninput={() => (choice = 'last')} />
    </div>
    <div class="row">
      <label class="row">
        <input type="radio" name="start" value="since" bind:group={choice} />{t.startSince}
      </label>
      <input
        class="grow"
        aria-label={t.revision}
        placeholder={t.revision}
        spellcheck="false"
        bind:value={since}
        oninput={() => (choice = 'since')}
      />
    </div>
    <label class="row"><input type="radio" name="start" value="all" bind:group={choice} />{t.startAll}</label>
    <label class="row"><input type="radio" name="start" value="now" bind:group={choice} />{t.startNow}</label>
  </form>
  <div class="stack estimate" aria-busy={isBehind}>
    {#if estimate.value}
      <Cost estimate={estimate.value} />
    {:else if estimate.error}
      <Notice tone="bad">{errorText(estimate.error)}</Notice>
    {:else if start}
      <p class="muted">{words.loading}</p>
    {/if}
  </div>
  {#snippet footer()}
    {#if status.value}
      <span class="grow muted small">
        {status.value.provider === 'none'
          ? t.freeOnly
          : t.capped(format.dollars(status.value.spend.caps.run))}
      </span>
    {/if}
    <Button onclick={onclose}>{words.cancel}</Button>
    <Button type="submit" form="start" variant="primary" disabled={!start || (!isBehind && !!estimate.error)}>
      {shared.run}
    </Button>
  {/snippet}
</Dialog>

<style>
  form > * {
    height: 31px;
  }

  input[type='number'] {
    width: 84px;
  }

  .estimate {
    flex: none;
    min-height: 170px;
  }

  .estimate[aria-busy='true'] {
    color: var(--muted);
  }
</style>
