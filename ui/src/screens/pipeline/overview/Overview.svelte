<script lang="ts">
  import ChartColumnStacked from '@lucide/svelte/icons/chart-column-stacked';
  import FlaskConical from '@lucide/svelte/icons/flask-conical';

  import { commands, type PipelineReport } from '$api';
  import { attempt, query, type Query, words } from '$app';
  import { Badge, Button, EmptyState, Loaded } from '$kit';

  import { dayOf } from '../looks';
  import { t as shared } from '../messages';
  import { periods, visit } from '../place.svelte';
  import Toolbar from '../Toolbar.svelte';
  import { exportCsv, ingest, runIngest } from '../work.svelte';
  import Funnel from './Funnel.svelte';
  import { t } from './messages';
  import Notices from './Notices.svelte';
  import Spend from './Spend.svelte';
  import Totals from './Totals.svelte';
  import Verdicts from './Verdicts.svelte';

  let { report }: { report: Query<PipelineReport> } = $props();
  const isEmpty = $derived(
    report.value &&
      !report.value.total_ingests &&
      !report.value.funnel.commits &&
      !report.value.spend.purposes.length,
  );
  const latest = query(
    () => (isEmpty ? commands.logList({ filter: { operation: 'ingest' }, limit: 1 }) : undefined),
    ['records'],
  );
  const onexport = () =>
    exportCsv.run('log.csv', (file) => commands.exportLog({ period: periods.charted }, file));
</script>

<Toolbar {onexport}>
  {#if report.value?.sample_rows}
    <Badge tone="warn" icon={FlaskConical}>{words.sample}</Badge>
    <span class="muted small clip">{t.sampleRows(report.value.sample_rows)}</span>
  {/if}
</Toolbar>

<Loaded query={report}>
  {#snippet children(shown)}
    {#if !isEmpty}
      <div class="scroll" aria-busy={report.stale} data-days={shown.days}>
        <div class="overview">
          <Notices report={shown} />
          <Totals report={shown} />
          <div class="charts">
            <Verdicts report={shown} />
            <Spend report={shown} />
          </div>
          <Funnel funnel={shown.funnel} />
          {#if shown.estimated_tokens}<p class="muted small">
              {t.assumption(shown.cost_model_assumption)}
            </p>{/if}
        </div>
      </div>
    {:else if latest.value?.rows[0]}
      {const last = $derived(latest.value.rows[0].time)}
      <EmptyState icon={ChartColumnStacked} title={t.quiet} text={t.quietMeaning(last)}>
        <Button onclick={() => visit('overview', { from: dayOf(last - 29 * 86_400_000), to: dayOf(last) })}>
          {t.showLatest}
        </Button>
      </EmptyState>
    {:else if !latest.stale}
      <EmptyState icon={ChartColumnStacked} title={t.empty} text={t.emptyMeaning}>
        <Button variant="primary" busy={ingest.busy} onclick={() => attempt(runIngest)}>{shared.run}</Button>
      </EmptyState>
    {/if}
  {/snippet}
</Loaded>

<style>
  .overview {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    max-width: 1680px;
    margin: auto;
    padding: 12px 16px 24px;
  }

  .charts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(480px, 1fr));
    gap: 12px;
  }
</style>
