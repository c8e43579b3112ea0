<script lang="ts">
  import CalendarRange from '@lucide/svelte/icons/calendar-range';
  import Download from '@lucide/svelte/icons/download';
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  import { format, useActions } from '$app';
  import { Button, Segmented } from '$kit';

  import { timeOf } from './looks';
  import { t } from './messages';
  import { change, choosePeriod, here, LENGTHS, periods } from './place.svelte';
  import RangeDialog from './RangeDialog.svelte';

  interface Props {
    /** What is shown belongs to no period. */
    timeless?: boolean;
    onexport?: () => unknown;
    children?: Snippet;
  }

  let { timeless = false, onexport, children }: Props = $props();
  const { days, from, to } = $derived(periods.charted);
  const day = $derived(here().day);
  let asking = $state(false);

  useActions(
    () => t.title,
    () => [
      ...LENGTHS.map(({ days, key }) => ({
        label: t.lastDays(days),
        keys: [key],
        enabled: !timeless,
        run: () => choosePeriod({ days }),
      })),
      {
        label: t.chooseRange,
        keys: ['d'],
        icon: CalendarRange,
        enabled: !timeless,
        run: () => (asking = true),
      },
      { label: t.exportCsv, keys: ['e'], icon: Download, enabled: !!onexport, run: () => onexport?.() },
    ],
  );
</script>

<div class="bar row wrap">
  {#if day && !timeless}
    <Button icon={X} title={t.wholePeriod} onclick={() => change({ day: undefined })}>
      {t.allOf(format.date(timeOf(day)))}
    </Button>
  {:else if !timeless}
    <Segmented
      label={t.period}
      options={LENGTHS.map(({ days }) => ({ value: days, label: t.days(days) }))}
      value={from ? 0 : days}
      onchange={(days) => choosePeriod({ days })}
    />
    {#if from && to}
      <Button icon={CalendarRange} aria-pressed="true" onclick={() => (asking = true)}>
        {format.date(timeOf(from))} – {format.date(timeOf(to))}
      </Button>
    {:else}
      <Button
        variant="ghost"
        icon={CalendarRange}
        label={t.chooseRange}
        keys="d"
        onclick={() => (asking = true)}
      />
    {/if}
  {/if}
  <div class="row grow">
    {@render children?.()}
    <span class="grow"></span>
    {#if onexport}<Button variant="ghost" icon={Download} title={t.exportCsv} onclick={onexport}>
        CSV
      </Button>{/if}
  </div>
</div>

{#if asking}<RangeDialog onclose={() => (asking = false)} />{/if}

<style>
  .bar {
    flex: none;
    padding: 7px 12px;
    border-bottom: 1px solid var(--line);
  }

  .bar > .grow {
    flex-basis: 420px;
    min-height: 28px;
  }
</style>
