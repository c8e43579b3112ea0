<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import Wrench from '@lucide/svelte/icons/wrench';

  import type { LintFinding } from '$api';
  import { format, useActions } from '$app';
  import { Badge, Button, Keys, PagePicker } from '$kit';

  import { t } from './messages';
  import { proposing } from './proposing';

  let { finding }: { finding: LintFinding } = $props();
  /** The finding that the dialog was opened for. The selected one can change under it. */
  let searching = $state.raw<LintFinding>();
  const takesPage = $derived(finding.problem.kind === 'no_such_file');
  const keyOf = (index: number) => (index < 9 ? String(index + 1) : undefined);
  const propose = ({ id, rule, page }: LintFinding, choice: string | null) =>
    proposing.run({ rules: [rule], paths: [page], finding: { id, choice } });

  useActions(
    () => t.finding,
    () => [
      {
        label: t.fix,
        keys: ['f'],
        icon: Wrench,
        enabled: finding.fixable,
        run: () => propose(finding, null),
      },
      ...finding.suggestions.slice(0, 9).map(({ value }, index) => ({
        label: t.use(value),
        keys: [String(index + 1)],
        run: () => propose(finding, value),
      })),
      {
        label: t.anotherPage,
        keys: ['s'],
        icon: Search,
        enabled: takesPage,
        run: () => (searching = finding),
      },
    ],
  );
</script>

{#if takesPage || finding.suggestions.length > 0}
  <div class="stack">
    <div class="row">
      <div class="grow">
        <h3>{t.meant}</h3>
        <p class="muted small">{t.meantMeaning}</p>
      </div>
      {#if takesPage}
        <Button small icon={Search} keys="s" onclick={() => (searching = finding)}>{t.anotherPage}</Button>
      {/if}
    </div>
    {#each finding.suggestions as { value, likeness }, index (index)}
      {const keys = $derived(keyOf(index))}
      <button
        type="button"
        class="choice card row"
        title={t.use(value)}
        onclick={() => propose(finding, value)}
      >
        {#if keys}<Keys {keys} />{/if}
        <span class="grow"><b>{value}</b> <span class="muted small">{t.likeness[likeness]}</span></span>
        {#if index === 0 && finding.fixable}<Badge tone="good">{t.certain}</Badge>{/if}
      </button>
    {/each}
  </div>
{/if}

{#if searching}
  {const broken = $derived(searching)}
  <PagePicker
    title={t.anotherPage}
    except={broken.page}
    start={format.fileName(broken.target ?? '').replace(/\.md$/, '')}
    onchoose={(page) => {
      void propose(broken, page);
      searching = undefined;
    }}
    onclose={() => (searching = undefined)}
  />
{/if}

<style>
  .choice {
    padding: 6px 10px;
    border-radius: 8px;
    overflow-wrap: anywhere;
  }

  .choice:hover {
    background: var(--hover);
  }

  b {
    margin-right: 4px;
  }
</style>
