<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';

  import type { LogRow } from '$api';
  import { confirm, format, words } from '$app';
  import { Badge, Button } from '$kit';

  import Detail from '../Detail.svelte';
  import Facts from '../Facts.svelte';
  import { t as shared } from '../messages';
  import { forgetImport } from '../work.svelte';
  import { t } from './messages';
  import VerdictCard from './VerdictCard.svelte';

  /** A row of the log with no commit of ours behind it: imported, added by an agent, or sample data. */
  let { row }: { row: LogRow } = $props();

  async function forget(number: number) {
    const question = { title: t.forget(number), body: t.forgetMeaning, action: words.remove, danger: true };
    if (await confirm(question)) await forgetImport.run(number);
  }
</script>

<Detail title={row.subject.split('\n', 1)[0]?.slice(0, 200) || t.noSummary}>
  {#if row.sample}<p><Badge tone="warn" icon={FlaskConical}>{words.sample}</Badge></p>{/if}
  <Facts
    facts={[
      [shared.time, format.dateTime(row.time)],
      [t.operation, row.operation],
      [t.actor, row.actor],
      [shared.tokens, format.number(row.tokens_used)],
      [row.estimated ? t.estimatedCost : shared.cost, format.dollars(row.cost_usd)],
    ]}
  />
  {#if row.category}<VerdictCard verdict={row.category} rule={row.rule} />{/if}
  {#if row.summary}<pre>{row.summary}</pre>{/if}
  <p class="muted">{row.sample ? t.madeUp : t.loggedElsewhere}</p>
  {#if row.import !== null}
    {const number = $derived(row.import)}
    <p><Button onclick={() => forget(number)}>{t.forget(number)}</Button></p>
  {/if}
</Detail>
