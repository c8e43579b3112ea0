<script lang="ts">
  import FolderGit from '@lucide/svelte/icons/folder-git-2';
  import Import from '@lucide/svelte/icons/import';
  import Play from '@lucide/svelte/icons/play';

  import { commands } from '$api';
  import { attempt, query, useActions } from '$app';
  import { Button, Screen, Segmented } from '$kit';

  import Calls from './calls/Calls.svelte';
  import ColumnsDialog from './ColumnsDialog.svelte';
  import Commits from './commits/Commits.svelte';
  import { t } from './messages';
  import Outcome from './Outcome.svelte';
  import Overview from './overview/Overview.svelte';
  import { here, LENGTHS, periods, type View, VIEWS, visit } from './place.svelte';
  import Rules from './rules/Rules.svelte';
  import StartDialog from './rules/StartDialog.svelte';
  import { addSource, importLog, ingest, runIngest, work } from './work.svelte';

  const view = $derived(here().view ?? 'overview');
  // The usual periods are kept ready, so that a change between them takes one frame.
  const usual = LENGTHS.map(({ days }) => ({
    days,
    report: query(() => commands.pipelineReport({ days, from: null, to: null }), ['records']),
  }));
  const ready = $derived(
    periods.charted.from ? undefined : usual.find(({ days }) => days === periods.charted.days),
  );
  const other = query(() => (ready ? undefined : commands.pipelineReport(periods.charted)), ['records']);
  const report = $derived(ready?.report ?? other);

  const show = (next: View) =>
    visit(next, next === 'commits' || next === 'calls' ? { day: here().day, order: here().order } : {});

  useActions(
    () => t.title,
    () => [
      ...VIEWS.map((own, at) => ({ label: t.view[own], keys: [`${at + 1}`], run: () => show(own) })),
      { label: t.run, keys: ['i'], icon: Play, enabled: !ingest.busy, run: runIngest },
      { label: t.runFree, icon: Play, enabled: !ingest.busy, run: () => ingest.run({ no_model: true }) },
      { label: t.addRepository, icon: FolderGit, run: () => (visit('rules'), addSource.run()) },
      { label: t.dismiss, keys: ['escape'], enabled: !!work.outcome, run: () => work.dismiss() },
      { label: t.importLog, icon: Import, run: () => importLog.run() },
    ],
  );
</script>

<Screen title={t.title} fill>
  {#snippet tools()}
    <Segmented
      label={t.views}
      options={VIEWS.map((value) => ({ value, label: t.view[value] }))}
      value={view}
      onchange={show}
    />
    <Button icon={Import} busy={importLog.busy} onclick={() => importLog.run()}>{t.importLog}</Button>
    <Button variant="primary" icon={Play} keys="i" busy={ingest.busy} onclick={() => attempt(runIngest)}>
      {t.run}
    </Button>
  {/snippet}

  <Outcome />
  {#if view === 'commits'}
    <Commits />
  {:else if view === 'calls'}
    <Calls />
  {:else if view === 'rules'}
    <Rules />
  {:else}
    <Overview {report} />
  {/if}
</Screen>

{#if work.starting}<StartDialog repository={work.starting} />{/if}
{#if work.unclear}<ColumnsDialog {...work.unclear} />{/if}
