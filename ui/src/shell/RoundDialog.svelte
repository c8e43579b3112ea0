<script lang="ts">
  import type { RoundPart, RoundReport, RoundState, RoundTally } from '$api';
  import { errorText, format, go, type Tone, words } from '$app';
  import { Badge, Button, Dialog } from '$kit';

  import { t } from './messages';

  let { report, onclose }: { report: RoundReport; onclose: () => void } = $props();

  const SCREENS: Record<RoundPart, string> = {
    ingest: 'pipeline',
    mirrors: 'mirrors',
    links: 'links',
    lint: 'health',
  };
  const TONES: Record<RoundState, Tone> = {
    done: 'good',
    not_set_up: 'neutral',
    paused: 'warn',
    failed: 'bad',
  };

  function inWords(tally: RoundTally): string {
    if (Object.values(tally).every((value) => typeof value !== 'number' || value === 0))
      return t.idle[tally.of];
    if (tally.of === 'ingest') return t.ingested(tally.commits, tally.pending, tally.proposals);
    if (tally.of === 'mirrors') return t.synced(tally.behind, tally.open);
    if (tally.of === 'links') return t.linked(tally.proposed, tally.written);
    return t.linted(tally.findings, tally.fixable);
  }

  function leaveFor(screen: string) {
    go(screen);
    onclose();
  }
</script>

<Dialog title={t.roundReport} width={560} {onclose}>
  {#if report.already_running}
    <p>{t.alreadyRunning}</p>
  {:else}
    <div class="steps">
      {#each report.steps as { part, state, tally, error, message } (part)}
        <button type="button" class="link" onclick={() => leaveFor(SCREENS[part])}>{t.part[part]}</button>
        <div>
          {#if tally}<p>{inWords(tally)}</p>{/if}
          {#if error}
            <p class="muted">{state === 'not_set_up' ? t.notSetUp : errorText({ facts: error, message })}</p>
          {/if}
        </div>
        <Badge tone={TONES[state]}>{t.state[state]}</Badge>
      {/each}
    </div>
    <p class="muted">{t.roundCost(format.dollars(report.cost_usd))}</p>
  {/if}
  {#snippet footer()}
    <Button onclick={onclose}>{words.close}</Button>
    {#if report.waiting}
      <Button variant="primary" data-autofocus onclick={() => leaveFor('review')}>
        {words.reviewProposals(report.waiting)}
      </Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .steps {
    display: grid;
    grid-template-columns: auto 1fr auto;
    place-items: baseline start;
    gap: 10px 16px;
    margin-top: 6px;
  }
</style>
