<script lang="ts">
  import type { IngestEstimate } from '$api';
  import { format, go } from '$app';
  import { Notice } from '$kit';

  import { t as shared } from '../messages';
  import { t } from './messages';

  /** `before` is the same estimate under the saved rules. */
  let { estimate, before }: { estimate: IngestEstimate; before?: IngestEstimate } = $props();

  const figures = ({ commits, skipped, with_a_model, estimated_cost_usd }: IngestEstimate) => [
    format.number(commits.length),
    `${format.number(skipped)} (${format.percent((100 * skipped) / (commits.length || 1))})`,
    format.number(commits.length - skipped),
    format.number(with_a_model.calls),
    estimated_cost_usd === null ? t.unknown : format.dollars(estimated_cost_usd),
  ];
  const columns = $derived([before ?? [], estimate].flat().map(figures));
</script>

<table class="data">
  {#if before}
    <thead><tr><td></td><th class="number">{t.asSaved}</th><th class="number">{t.asEdited}</th></tr></thead>
  {/if}
  <tbody>
    {#each [shared.view.commits, t.skipped, t.toModel, shared.view.calls, t.aboutCost] as name, at (at)}
      <tr>
        <th scope="row">{name}</th>
        {#each columns as column, place (place)}
          <td class={['number', place < columns.length - 1 ? 'muted' : 'now']}>{column[at]}</td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>
{#if estimate.estimated_cost_usd === null}
  <Notice tone="warn">
    {t.noPrice(estimate.with_a_model.model)}
    <button type="button" class="link" onclick={() => go('settings')}>{shared.toSettings}</button>
  </Notice>
{:else}
  <p class="muted small">{t.costMeaning(estimate.with_a_model.model)}</p>
{/if}

<style>
  table.data :is(th, td) {
    padding: 4px 0 4px 8px;
  }

  table.data th[scope] {
    padding-left: 0;
    font-size: inherit;
  }

  td {
    white-space: nowrap;
  }

  .now {
    font-weight: 600;
  }
</style>
