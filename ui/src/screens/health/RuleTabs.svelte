<script lang="ts">
  import type { LintRule, LintTally } from '$api';
  import { format, useActions } from '$app';

  import { severityLooks } from './looks';
  import { t } from './messages';

  interface Props {
    tallies: LintTally[];
    shown: LintRule | undefined;
    onchoose: (rule: LintRule) => void;
  }

  let { tallies, shown, onchoose }: Props = $props();

  function step(by: number) {
    const next = tallies.at((tallies.findIndex(({ rule }) => rule === shown) + by) % tallies.length);
    if (next) onchoose(next.rule);
  }

  useActions(
    () => t.findings,
    () => [
      { label: t.nextRule, keys: ['n', 'arrowright'], moves: true, run: () => step(1) },
      { label: t.previousRule, keys: ['p', 'arrowleft'], moves: true, run: () => step(-1) },
    ],
  );
</script>

<div class="row wrap" role="group" aria-label={t.rules}>
  {#each tallies as { rule, severity, findings } (rule)}
    {const { tone, icon: Icon } = $derived(severityLooks[severity])}
    <button
      type="button"
      class="row"
      data-tone={tone}
      aria-pressed={rule === shown}
      onclick={() => onchoose(rule)}
    >
      <Icon role="img" aria-label={t.severity[severity]} />
      {t.rule[rule]}
      <span class="muted small number">{format.number(findings)}</span>
    </button>
  {/each}
</div>

<style>
  div {
    flex: none;
    gap: 4px;
    min-height: 43px;
    padding: 7px 8px;
    border-bottom: 1px solid var(--line);
  }

  button {
    gap: 6px;
    height: 28px;
    padding: 0 9px 0 7px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: 500;
  }

  button :global(svg) {
    color: var(--tone);
  }

  button:hover {
    background: var(--hover);
  }

  button[aria-pressed='true'] {
    border-color: var(--line-strong);
    background: var(--hover);
  }
</style>
