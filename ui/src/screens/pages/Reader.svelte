<script lang="ts">
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import Gem from '@lucide/svelte/icons/gem';
  import HeartPulse from '@lucide/svelte/icons/heart-pulse';
  import Inbox from '@lucide/svelte/icons/inbox';

  import { commands } from '$api';
  import { attempt, format, go, query, useActions, words } from '$app';
  import { Button, Loaded, Pane, Segmented } from '$kit';

  import Article from './Article.svelte';
  import Backlinks from './Backlinks.svelte';
  import Graph from './Graph.svelte';
  import { t } from './messages';
  import Operations from './Operations.svelte';
  import { readingInVault, type Spot, TABS } from './reading.svelte';

  let { spot }: { spot: Spot } = $props();
  const reading = readingInVault();
  const page = $derived(spot.page);
  const view = query(() => commands.pageView({ page }), ['files']);
  // Asked after the page itself, which should not wait for them.
  const shown = $derived(view.value?.page);
  const health = query(() => (shown ? commands.lint({ paths: [shown], limit: 0 }) : undefined), ['files']);
  const queue = query(() => (shown ? commands.reviewList({ page: shown }) : undefined), ['files', 'records']);
  const findings = $derived(health.value?.total ?? 0);
  const proposals = $derived(queue.value?.proposals.length ?? 0);

  let pane = $state<HTMLElement>();
  export const focus = () => pane?.focus();

  const openInEditor = () => attempt(() => commands.openInEditor(shown ?? page));
  const openInObsidian = () => attempt(() => commands.openInObsidian(shown ?? page));
  const showFindings = () => go('health', { page: shown });
  const showProposals = () => go('review', { page: shown });

  function tabLabel(tab: (typeof TABS)[number]) {
    const backlinks = tab === 'backlinks' && view.value?.backlinks;
    return backlinks ? `${t.tab[tab]} ${format.number(backlinks)}` : t.tab[tab];
  }

  $effect.pre(() => {
    void [shown, reading.tab];
    pane?.scrollTo(0, 0);
  });

  useActions(
    () => t.page,
    () => [
      ...TABS.map((tab, at) => ({
        label: t.show[tab],
        keys: [String(at + 1)],
        run: () => (reading.tab = tab),
      })),
      { label: words.openInEditor, keys: ['o'], icon: ExternalLink, run: openInEditor },
      { label: t.openInObsidian, keys: ['shift+o'], icon: Gem, run: openInObsidian },
      { label: t.showFindings, keys: ['f'], icon: HeartPulse, enabled: findings > 0, run: showFindings },
      { label: t.showProposals, keys: ['r'], icon: Inbox, enabled: proposals > 0, run: showProposals },
    ],
  );
</script>

<div class="bar row">
  <Segmented
    label={t.view}
    options={TABS.map((value) => ({ value, label: tabLabel(value) }))}
    value={reading.tab}
    onchange={(tab) => (reading.tab = tab)}
  />
  <span class="path grow clip muted small" title={shown ?? page}>{shown ?? page}</span>
  {#if proposals > 0}
    <Button small variant="ghost" icon={Inbox} label={t.proposals(proposals)} onclick={showProposals}>
      {format.number(proposals)}
    </Button>
  {/if}
  {#if findings > 0}
    <Button small variant="ghost" icon={HeartPulse} label={t.findings(findings)} onclick={showFindings}>
      {format.number(findings)}
    </Button>
  {/if}
  <Button small variant="ghost" icon={Gem} label={t.openInObsidian} keys="shift+o" onclick={openInObsidian} />
  <Button
    small
    variant="ghost"
    icon={ExternalLink}
    label={words.openInEditor}
    keys="o"
    onclick={openInEditor}
  />
</div>

<Pane bare label={t.page} data-shown={shown} bind:element={pane}>
  <Loaded query={view}>
    {#snippet children(view)}
      {#key view.page}
        {#if reading.tab === 'text'}
          <Article {view} spot={spot.page === view.page ? spot : undefined} />
        {:else if reading.tab === 'backlinks'}
          <Backlinks page={view.page} />
        {:else if reading.tab === 'graph'}
          <Graph page={view.page} />
        {:else}
          <Operations page={view.page} />
        {/if}
      {/key}
    {/snippet}
  </Loaded>
</Pane>

<style>
  .bar {
    flex: none;
    gap: 4px;
    height: 40px;
    padding: 0 8px;
    border-bottom: 1px solid var(--line);
  }

  .path {
    margin: 0 6px;
  }
</style>
