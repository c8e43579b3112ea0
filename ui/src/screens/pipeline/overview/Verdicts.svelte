<script lang="ts">
  import type { LogCategory, PipelineReport, PipelineTotals } from '$api';
  import { format } from '$app';

  import { categoryColours, keysOf } from '../looks';
  import { t as shared } from '../messages';
  import { visit } from '../place.svelte';
  import Swatch from '../Swatch.svelte';
  import DayChart from './DayChart.svelte';
  import { t } from './messages';
  import Panel from './Panel.svelte';
  import TableToggle from './TableToggle.svelte';

  let { report }: { report: PipelineReport } = $props();
  let tabular = $state(false);

  const share = (totals: PipelineTotals, of: LogCategory) =>
    totals.breakdown.find(({ category }) => category === of);
  const series = $derived(
    keysOf(categoryColours)
      .filter((category) => share(report, category))
      .map((category) => ({
        name: shared.verdict[category],
        colour: categoryColours[category],
        values: report.per_day.map((day) => share(day, category)?.count ?? 0),
      })),
  );
</script>

<Panel title={t.verdictsPerDay}>
  {#snippet tools()}
    <TableToggle bind:on={tabular} />
  {/snippet}
  {#if series.length}
    <DayChart
      label={t.verdictsPerDay}
      days={report.per_day}
      {series}
      {tabular}
      onopen={({ day }) => visit('commits', { day })}
    />
    <table class="data" data-shares>
      <thead>
        <tr>
          <th>{shared.verdictTitle}</th>
          {#each [t.commits, t.share, t.before, shared.tokens, shared.cost] as name (name)}<th class="number">
              {name}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each report.breakdown as { category, count, pct, tokens, cost_usd } (category)}
          <tr>
            <td>
              <button type="button" class="row" onclick={() => visit('commits', { category })}>
                <Swatch colour={categoryColours[category]} />{shared.verdict[category]}
              </button>
            </td>
            <td class="number">{format.number(count)}</td>
            <td class="number">{format.percent(pct)}</td>
            <td class="number muted">
              {report.previous.total_ingests
                ? format.percent(share(report.previous, category)?.pct ?? 0)
                : '–'}
            </td>
            <td class="number">{format.number(tokens)}</td>
            <td class="number">{format.dollars(cost_usd)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {:else}
    <p class="muted">{t.noVerdicts}</p>
  {/if}
</Panel>
