<script lang="ts">
  import { format } from '$app';
  import { Field, FormDialog } from '$kit';

  import { dayOf, timeOf } from './looks';
  import { t } from './messages';
  import { choosePeriod, periods } from './place.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const DAY = 86_400_000;
  let from = $state(periods.charted.from ?? dayOf(Date.now() - (periods.charted.days - 1) * DAY));
  let to = $state(periods.charted.to ?? dayOf(Date.now()));
  /** The fields order day and month as the system does, whatever the window's language. */
  const inWords = (day: string) => (Number.isNaN(timeOf(day)) ? '–' : format.date(timeOf(day)));
  const onsubmit = () => choosePeriod(from <= to ? { from, to } : { from: to, to: from });
</script>

<FormDialog title={t.chooseRange} action={t.show} width={380} {onclose} {onsubmit}>
  <div>
    <Field label={t.firstDay} hint={inWords(from)}>
      <input data-autofocus type="date" required bind:value={from} />
    </Field>
    <Field label={t.lastDay} hint={inWords(to)}><input type="date" required bind:value={to} /></Field>
  </div>
</FormDialog>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px;
  }
</style>
