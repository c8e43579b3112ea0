<script lang="ts">
  import { format, words } from '$app';
  import { Button, Dialog, Field } from '$kit';

  import { dayOf, timeOf } from './looks';
  import { t } from './messages';
  import { choosePeriod, periods } from './place.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const DAY = 86_400_000;
  let from = $state(periods.charted.from ?? dayOf(Date.now() - (periods.charted.days - 1) * DAY));
  let to = $state(periods.charted.to ?? dayOf(Date.now()));
  /** The fields order day and month as the system does, whatever the window's language. */
  const inWords = (day: string) => (Number.isNaN(timeOf(day)) ? '–' : format.date(timeOf(day)));

  function submit(event: SubmitEvent) {
    event.preventDefault();
    choosePeriod(from <= to ? { from, to } : { from: to, to: from });
    onclose();
  }
</script>

<Dialog title={t.chooseRange} width={380} {onclose}>
  <form id="range" onsubmit={submit}>
    <Field label={t.firstDay} hint={inWords(from)}>
      <input data-autofocus type="date" required bind:value={from} />
    </Field>
    <Field label={t.lastDay} hint={inWords(to)}><input type="date" required bind:value={to} /></Field>
  </form>
  {#snippet footer()}
    <Button onclick={onclose}>{words.cancel}</Button>
    <Button type="submit" form="range" variant="primary">{t.show}</Button>
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px;
  }
</style>
