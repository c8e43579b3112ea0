<script lang="ts">
  import type { PipelineDay, PipelineReport, SpendPurpose, SpendSplit, SpendSum } from '$api';
  import { format } from '$app';
  import { Segmented } from '$kit';

  import { keysOf, purposeColours } from '../looks';
  import { t as shared } from '../messages';
  import Swatch from '../Swatch.svelte';
  import DayChart, { type Series } from './DayChart.svelte';
  import { t } from './messages';
  import Panel from './Panel.svelte';
  import TableToggle from './TableToggle.svelte';
  import { traceSpend } from './trace';

  let { report }: { report: PipelineReport } = $props();
  let measure = $state<'cost' | 'tokens'>('cost');
  let tabular = $state(false);

  const part = (split: SpendSplit, of: SpendPurpose) => split.purposes.find(({ purpose }) => purpose === of);
  const purposes = $derived(
    keysOf(purposeColours).filter(
      (purpose) => part(report.spend, purpose) ?? part(report.previous_spend, purpose),
    ),
  );
  const perDay = (read: (spend: SpendSplit) => number | undefined) =>
    report.per_day.map((day) => read(day.spend) ?? 0);
  const series: Series[] = $derived(
    measure === 'tokens'
      ? [
          { name: shared.input, colour: 'chart-5', values: perDay(({ total }) => total.input_tokens) },
          { name: shared.output, colour: 'text', values: perDay(({ total }) => total.output_tokens) },
        ]
      : [
          ...report.spend.purposes.map(({ purpose }) => ({
            name: shared.purpose[purpose],
            colour: purposeColours[purpose],
            values: perDay((spend) => part(spend, purpose)?.cost_usd),
          })),
          ...(report.previous_spend.total.cost_usd
            ? [{ name: t.periodBefore, colour: 'muted', values: report.previous_per_day_usd, line: true }]
            : []),
        ],
  );

  function open(day: PipelineDay) {
    const [dearest] = [...day.spend.purposes].sort((one, other) => other.cost_usd - one.cost_usd);
    traceSpend(dearest?.purpose ?? 'writing', day, false);
  }
</script>

{#snippet figures(now?: SpendSum, before?: SpendSum)}
  <td class="number">{now?.calls ? format.number(now.calls) : '–'}</td>
  <td class="number">{format.number(now?.input_tokens ?? 0)}</td>
  <td class="number">{format.number(now?.output_tokens ?? 0)}</td>
  <td class="number">{format.dollars(now?.cost_usd ?? 0)}</td>
  <td class="number muted">{format.dollars(before?.cost_usd ?? 0)}</td>
{/snippet}

<Panel title={t.spendPerDay}>
  {#snippet tools()}
    {#each series.filter(({ line }) => line || measure === 'tokens') as { name, colour, line } (name)}
      <span class="row muted small key">
        {#if line}<i></i>{:else}<Swatch {colour} />{/if}{name}
      </span>
    {/each}
    <Segmented
      label={t.measure}
      options={[
        { value: 'cost', label: shared.cost },
        { value: 'tokens', label: shared.tokens },
      ]}
      value={measure}
      onchange={(chosen) => (measure = chosen)}
    />
    <TableToggle bind:on={tabular} />
  {/snippet}
  {#if purposes.length}
    <DayChart
      label={t.spendPerDay}
      days={report.per_day}
      {series}
      money={measure === 'cost'}
      {tabular}
      onopen={open}
    />
    <table class="data" data-spend>
      <thead>
        <tr>
          <th>{shared.purposeTitle}</th>
          {#each [shared.view.calls, shared.input, shared.output, shared.cost, t.before] as name (name)}
            <th class="number">{name}</th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each purposes as purpose (purpose)}
          <tr>
            <td>
              <button type="button" class="row" onclick={() => traceSpend(purpose, report)}>
                <Swatch colour={purposeColours[purpose]} />{shared.purpose[purpose]}
              </button>
            </td>
            {@render figures(part(report.spend, purpose), part(report.previous_spend, purpose))}
          </tr>
        {/each}
      </tbody>
      {#if purposes.length > 1}
        <tfoot>
          <tr><td>{t.total}</td>{@render figures(report.spend.total, report.previous_spend.total)}</tr>
        </tfoot>
      {/if}
    </table>
    {#if report.spend.total.assumed_calls}<p class="muted small">
        {t.assumed(report.spend.total.assumed_calls)}
      </p>{/if}
  {:else}
    <p class="muted">{t.noSpend}</p>
  {/if}
</Panel>

<style>
  tfoot {
    font-weight: 600;
  }

  .key {
    gap: 5px;
    margin-right: 4px;
  }

  i {
    width: 16px;
    border-top: 1px dashed var(--muted);
  }
</style>
