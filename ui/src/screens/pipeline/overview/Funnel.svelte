<script lang="ts">
  import type { PipelineFunnel } from '$api';
  import { format, go } from '$app';

  import { visit } from '../place.svelte';
  import { t } from './messages';
  import Panel from './Panel.svelte';

  let { funnel }: { funnel: PipelineFunnel } = $props();
  const steps = $derived([
    { name: t.commits, count: funnel.commits, open: () => visit('commits') },
    {
      name: t.passedRules,
      count: funnel.passed_rules,
      waiting: funnel.awaiting_triage,
      awaits: t.awaitTriage,
    },
    {
      name: t.passedTriage,
      count: funnel.passed_triage,
      waiting: funnel.awaiting_writing,
      awaits: t.awaitWriting,
    },
    { name: t.proposals, count: funnel.proposals, open: () => go('review', { kind: 'ingest' }) },
    { name: t.applied, count: funnel.applied, open: () => go('history') },
    { name: t.pages, count: funnel.pages },
  ]);
  const most = $derived(Math.max(1, ...steps.map((step) => step.count)));
</script>

<Panel title={t.funnel}>
  <ol>
    {#each steps as { name, count, open, waiting = 0, awaits }, at (at)}
      <li>
        {#if open}<button type="button" onclick={open}>{name}</button>{:else}<span>{name}</span>{/if}
        <b class="number">{format.number(count)}</b>
        <span class="row">
          {#if count}
            <span class="bar" style:width="{(count / most) * 100}%">
              <i style:width="{(waiting / count) * 100}%"></i>
            </span>
          {/if}
          {#if waiting && awaits}
            <button
              type="button"
              class="link small"
              onclick={() => visit('commits', { category: 'pending' })}
            >
              {awaits(waiting)}
            </button>
          {/if}
        </span>
      </li>
    {/each}
  </ol>
</Panel>

<style>
  ol {
    padding: 0;
  }

  li {
    display: grid;
    grid-template-columns: 170px 72px minmax(0, 1fr);
    align-items: center;
    gap: 12px;
    height: 26px;
  }

  li > button:hover {
    color: var(--accent);
    text-decoration: underline;
  }

  b {
    font-weight: 600;
    text-align: end;
  }

  .link {
    flex: none;
  }

  .bar {
    display: flex;
    justify-content: end;
    min-width: 2px;
    height: 14px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--chart-1);
  }

  i {
    background: repeating-linear-gradient(135deg, var(--surface) 0 3px, transparent 3px 5px);
  }
</style>
