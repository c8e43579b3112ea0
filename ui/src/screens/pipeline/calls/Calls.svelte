<script lang="ts">
  import MessagesSquare from '@lucide/svelte/icons/messages-square';

  import { type CallPurpose, type CallSummary, commands } from '$api';
  import { format, query } from '$app';
  import { Button, EmptyState, Loaded } from '$kit';

  import Browser from '../Browser.svelte';
  import { type Line, listing } from '../listing.svelte';
  import { callTone, purposeColours } from '../looks';
  import { t as shared } from '../messages';
  import OrderChoice from '../OrderChoice.svelte';
  import { change, here, periods, visit } from '../place.svelte';
  import Toolbar from '../Toolbar.svelte';
  import { exportCsv } from '../work.svelte';
  import Call from './Call.svelte';
  import { t } from './messages';

  const PURPOSES: CallPurpose[] = ['triage', 'writing', 'mirror', 'links'];
  const { day, purpose, order } = $derived(here());
  const view = listing(() => here().call);
  let exact = $state(false);

  const found = query(() => {
    const period = periods.listed;
    return commands.listCalls({ period, purpose, by_cost: order === 'dearest', limit: view.limit });
  }, ['records']);

  const line = (call: CallSummary): Line => ({
    colour: purposeColours[call.purpose],
    title: call.subject || shared.call(call.id),
    about: shared.purpose[call.purpose],
    cost: (call.cost_assumed ? '≤ ' : '') + format.dollars(call.cost_usd),
    badge: call.state === 'answered' ? undefined : { tone: callTone(call.state), text: t.state[call.state] },
    time: call.time,
  });

  $effect.pre(() => {
    const first = found.stale ? undefined : found.value?.calls[0];
    if (first && view.selected === undefined) view.select(first.id);
  });
</script>

<Toolbar
  onexport={() =>
    exportCsv.run('calls.csv', (file) => commands.exportCalls({ period: periods.listed }, file))}
>
  <select
    aria-label={shared.purposeTitle}
    bind:value={
      () => purpose ?? '',
      (chosen) => change({ purpose: (chosen as CallPurpose) || undefined, call: undefined })
    }
  >
    <option value="">{t.allPurposes}</option>
    {#each PURPOSES as value (value)}<option {value}>{shared.purpose[value]}</option>{/each}
  </select>
  <OrderChoice />
  {#if found.value?.total}<span class="muted number clip">
      {t.sum(found.value.total, found.value.total_cost_usd)}
    </span>{/if}
</Toolbar>

<Loaded query={found}>
  {#snippet children({ calls, total })}
    {#if calls.length || view.selected !== undefined}
      <Browser
        label={shared.view.calls}
        items={calls}
        more={total > calls.length}
        {view}
        key={(call) => call.id}
        {line}
      >
        {#if view.selected !== undefined}<Call id={view.selected} bind:exact />{/if}
      </Browser>
    {:else}
      <EmptyState icon={MessagesSquare} title={t.none} text={t.noneMeaning}>
        <Button onclick={() => visit('commits', { day, order: 'dearest' })}>{t.toRows}</Button>
      </EmptyState>
    {/if}
  {/snippet}
</Loaded>
