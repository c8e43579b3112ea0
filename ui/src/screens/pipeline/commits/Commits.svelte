<script lang="ts">
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import Search from '@lucide/svelte/icons/search';
  import X from '@lucide/svelte/icons/x';

  import { commands, type IngestCommit, type LogFilter, type LogRow } from '$api';
  import { format, query, useActions } from '$app';
  import { Button, EmptyState, Loaded } from '$kit';

  import Browser from '../Browser.svelte';
  import { type Line, listing } from '../listing.svelte';
  import { keysOf, type Verdict, verdictColour } from '../looks';
  import { t as shared } from '../messages';
  import OrderChoice from '../OrderChoice.svelte';
  import { change, here, periods, visit } from '../place.svelte';
  import { t as ruleWords } from '../rules/messages';
  import Toolbar from '../Toolbar.svelte';
  import { exportCsv } from '../work.svelte';
  import Commit from './Commit.svelte';
  import { t } from './messages';
  import Row from './Row.svelte';

  type Entry = LogRow | IngestCommit;

  const { category, call } = $derived(here());
  let containing = $state('');
  let search = $state<HTMLElement>();
  const view = listing<string | number>(() => here().commit);

  // The log is what the charts count. Pending commits have no row there yet, and its rows know no calls.
  const filter: LogFilter | undefined = $derived(
    category === 'pending' || call
      ? undefined
      : {
          period: periods.listed,
          containing: containing.trim() || null,
          operation: category === 'any' ? null : 'ingest',
          category: category === 'any' ? null : (category ?? null),
        },
  );
  const found = query(async (): Promise<{ entries: Entry[]; more: boolean }> => {
    const { limit } = view;
    if (filter) {
      const { rows, next } = await commands.logList({ filter, limit, by_cost: here().order === 'dearest' });
      return { entries: rows, more: !!next || rows.length === limit };
    }
    const { commits, total } = await commands.ingestCommits({
      limit,
      ...(call ? { call } : { category: 'pending' }),
    });
    return { entries: commits, more: total > commits.length };
  }, ['records']);
  const waiting = query(() => commands.ingestCommits({ category: 'pending', limit: 0 }), ['records']);

  const isRow = (entry: Entry) => 'actor' in entry;
  /** A commit's id, by which it stays selected when a new verdict replaces its row, or else the row's number. */
  const key = (entry: Entry) =>
    !isRow(entry) ? entry.commit : entry.commit && !entry.sample ? entry.commit : entry.id;
  const selectedRow = $derived(
    found.value?.entries.filter(isRow).find((entry) => key(entry) === view.selected),
  );

  const toPending = $derived(
    waiting.value?.pending
      ? { label: t.morePending(waiting.value.pending), run: () => visit('commits', { category: 'pending' }) }
      : undefined,
  );

  function line(entry: Entry): Line {
    const { category, rule, subject, time } = entry;
    const row = isRow(entry) ? entry : undefined;
    return {
      colour: verdictColour(category),
      title: subject || t.noSummary,
      about: rule ? ruleWords.name[rule] : category ? shared.verdict[category] : (row?.operation ?? ''),
      cost: row?.cost_usd ? format.dollars(row.cost_usd) : undefined,
      sample: row?.sample,
      time,
    };
  }

  $effect.pre(() => {
    const first = found.stale ? undefined : found.value?.entries[0];
    // A commit is shown even if it is not listed. A row is known only through the list.
    if (first && typeof view.selected !== 'string' && !selectedRow) view.select(key(first));
  });

  useActions(
    () => shared.view.commits,
    () => [{ label: t.search, keys: ['f'], icon: Search, enabled: !!filter, run: () => search?.focus() }],
  );
</script>

<Toolbar
  timeless={!filter}
  onexport={filter && (() => exportCsv.run('log.csv', (file) => commands.exportLog(filter, file)))}
>
  {#if call}
    <Button icon={X} onclick={() => visit('commits')}>{t.ofCall(call)}</Button>
  {:else}
    <select
      aria-label={shared.verdictTitle}
      bind:value={
        () => category ?? '',
        (chosen) => change({ category: (chosen as Verdict) || undefined, commit: undefined })
      }
    >
      <option value="">{t.allVerdicts}</option>
      {#each keysOf(shared.verdict) as value (value)}<option {value}>{shared.verdict[value]}</option>{/each}
      <option value="any">{t.allOperations}</option>
    </select>
  {/if}
  {#if filter}
    <input
      type="search"
      aria-label={t.search}
      placeholder={t.search}
      bind:this={search}
      bind:value={containing}
      oninput={() => view.select(undefined)}
      onkeydown={(event) => ['Enter', 'Escape'].includes(event.key) && event.currentTarget.blur()}
    />
    <OrderChoice />
  {/if}
</Toolbar>

<Loaded query={found}>
  {#snippet children({ entries, more })}
    {#if entries.length || typeof view.selected === 'string'}
      <Browser
        label={shared.view.commits}
        items={entries}
        {more}
        {view}
        {key}
        {line}
        also={filter && toPending}
      >
        {#if typeof view.selected === 'string'}
          <Commit id={view.selected} row={selectedRow} />
        {:else if selectedRow}
          <Row row={selectedRow} />
        {/if}
      </Browser>
    {:else if category === 'pending'}
      <EmptyState icon={GitCommit} tone="good" title={t.nonePending} text={t.nonePendingMeaning}>
        <Button onclick={() => visit('commits')}>{t.showAll}</Button>
      </EmptyState>
    {:else}
      <EmptyState icon={GitCommit} title={t.none} text={t.noneMeaning}>
        {#if toPending}<Button onclick={toPending.run}>{toPending.label}</Button>{:else}
          <Button onclick={() => visit('overview')}>{t.toOverview}</Button>
        {/if}
      </EmptyState>
    {/if}
  {/snippet}
</Loaded>

<style>
  input {
    flex: 0 1 200px;
    width: 80px;
    appearance: none;
  }
</style>
