<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import GitMerge from '@lucide/svelte/icons/git-merge';
  import Plus from '@lucide/svelte/icons/plus';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import Search from '@lucide/svelte/icons/search';

  import { commands } from '$api';
  import { errorFacts, query, route, task, useActions } from '$app';
  import { Button, EmptyState, List, Loaded, Screen, Split } from '$kit';

  import AddDialog from './AddDialog.svelte';
  import DiscoverDialog from './DiscoverDialog.svelte';
  import { t } from './messages';
  import Pair from './Pair.svelte';
  import PairRow from './PairRow.svelte';
  import { announce, keyOf, type Named, syncing } from './work';

  const listing = query(() => commands.mirrorList(), ['files', 'records']);
  const pairs = $derived(listing.value?.pairs ?? []);
  const lockFault = $derived.by(() => {
    const facts = errorFacts(listing.error);
    if (facts?.code === 'lock_conflict' || facts?.code === 'lock_damaged')
      return t.lockFault[facts.code](facts.line);
  });

  let selected = $derived(
    route.params.mirror === undefined
      ? undefined
      : keyOf({ source: String(route.params.source), mirror: String(route.params.mirror) }),
  );
  const pair = $derived(pairs.find((own) => keyOf(own) === selected) ?? pairs[0]);
  const select = (own: Named) => (selected = keyOf(own));
  // Fixed once, so that the selection stays when the pair comes in step.
  $effect.pre(() => {
    const first = pairs.find((own) => own.state !== 'in_step') ?? pairs[0];
    if (first) selected ??= keyOf(first);
  });

  let dialog = $state<'add' | 'discover'>();
  const syncAll = () => syncing.run({});
  const resolving = task(async () => announce(t.resolved, await commands.mirrorResolve()));

  useActions(
    () => t.title,
    () =>
      lockFault
        ? [{ label: t.resolve, keys: ['mod+enter'], icon: GitMerge, run: resolving.run }]
        : [
            { label: t.addAction, keys: ['a'], icon: Plus, run: () => (dialog = 'add') },
            { label: t.discoverAction, keys: ['f'], icon: Search, run: () => (dialog = 'discover') },
            { label: t.syncAll, keys: ['shift+s'], icon: RefreshCw, enabled: !!pair, run: syncAll },
          ],
  );
</script>

<Screen title={t.title} fill>
  {#snippet tools()}
    {#if listing.value}
      {#if pair}<Button icon={Search} keys="f" onclick={() => (dialog = 'discover')}>
          {t.discover}
        </Button>{/if}
      <Button icon={Plus} keys="a" onclick={() => (dialog = 'add')}>{t.add}</Button>
      {#if pair}
        <Button icon={RefreshCw} keys="shift+s" busy={syncing.busy} onclick={syncAll}>{t.syncAll}</Button>
      {/if}
    {/if}
  {/snippet}

  {#if lockFault}
    <EmptyState icon={GitMerge} tone="warn" title={t.lockBroken} text="{lockFault} {t.resolveMeaning}">
      <Button variant="primary" keys="mod+enter" busy={resolving.busy} onclick={resolving.run}>
        {t.resolve}
      </Button>
    </EmptyState>
  {:else}
    <Loaded query={listing}>
      {#if pair}
        <Split>
          {#snippet list()}
            <List label={t.pairs} items={pairs} key={keyOf} selected={keyOf(pair)} onselect={select}>
              {#snippet row(own)}<PairRow pair={own} />{/snippet}
            </List>
          {/snippet}
          {#key keyOf(pair)}<Pair {pair} {pairs} onselect={select} />{/key}
        </Split>
      {:else}
        <EmptyState icon={Copy} title={t.empty} text={t.emptyMeaning}>
          <Button variant="primary" keys="f" onclick={() => (dialog = 'discover')}>{t.discover}</Button>
        </EmptyState>
      {/if}
    </Loaded>
  {/if}
</Screen>

{#if dialog === 'add'}
  <AddDialog onclose={() => (dialog = undefined)} onadded={select} />
{:else if dialog === 'discover'}
  <DiscoverDialog onclose={() => (dialog = undefined)} onadded={select} />
{/if}
