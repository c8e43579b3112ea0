<script lang="ts">
  import Waypoints from '@lucide/svelte/icons/waypoints';

  import { commands } from '$api';
  import { go, query } from '$app';
  import { Button, Chart, EmptyState, Loaded, Segmented } from '$kit';

  import { drawing } from './drawing';
  import { t } from './messages';
  import { readingInVault } from './reading.svelte';

  /** As many as have a row each in the smallest window. */
  const LIMIT = 33;

  let { page }: { page: string } = $props();
  const reading = readingInVault();
  let depth = $state(1);
  let size = $state({ width: 0, height: 0 });
  const around = query(() => commands.pageNeighbourhood({ page, depth, limit: LIMIT }), ['files', 'records']);

  function open(index: number) {
    const neighbour = around.value?.pages[index];
    if (neighbour && index > 0) reading.follow({ page: neighbour.page });
  }

  const review = (proposal: number | null | undefined) => proposal && go('review', { proposal });
</script>

<Loaded query={around}>
  {#snippet children(graph)}
    {#if graph.pages.length > 1}
      <div class="legend row muted small">
        <span class="row"><i></i>{t.existing}</span>
        <span class="row"><i class="dashed"></i>{t.proposed}</span>
        <span class="grow clip">{graph.left_out > 0 ? t.leftOut(graph.left_out) : ''}</span>
        <Segmented
          label={t.depth}
          options={[1, 2].map((value) => ({ value, label: t.steps(value) }))}
          value={depth}
          onchange={(value) => (depth = value)}
        />
      </div>
      <div class="picture" bind:clientWidth={size.width} bind:clientHeight={size.height}>
        {#if size.width > 0}
          <Chart
            label={t.graphOf(graph.pages[0]?.title ?? page)}
            option={(theme) => drawing(graph, theme, size.width, size.height)}
            onclick={({ dataType, dataIndex }) =>
              dataType === 'node' ? open(dataIndex) : review(graph.links[dataIndex]?.proposal)}
          />
        {/if}
      </div>
      <div class="neighbours row wrap" role="group" aria-label={t.neighbours}>
        {#each graph.pages.slice(1) as neighbour, index (neighbour.page)}
          {const link = $derived(
            graph.links.find(
              ({ from, to, proposal }) => proposal !== null && [from, to].includes(neighbour.page),
            ),
          )}
          <Button small variant="ghost" title={neighbour.page} onclick={() => open(index + 1)}>
            <span class="name clip small">{neighbour.title}</span>
          </Button>
          {#if link}
            <Button small label={t.reviewLink(neighbour.title)} onclick={() => review(link.proposal)}>
              <span class="small">{t.proposed}</span>
            </Button>
          {/if}
        {/each}
      </div>
    {:else}
      <EmptyState icon={Waypoints} title={t.alone} text={t.aloneMeaning}>
        <Button onclick={() => go('links', { page })}>{t.findLinks}</Button>
      </EmptyState>
    {/if}
  {/snippet}
</Loaded>

<style>
  .legend {
    flex: none;
    gap: 16px;
    padding: 8px 8px 0 16px;
  }

  i {
    width: 22px;
    border-top: 1.5px solid var(--chart-5);
  }

  .dashed {
    border-top: 2px dashed var(--chart-3);
  }

  .picture {
    position: relative;
    flex: 1;
    min-height: 340px;
  }

  .picture > :global(div) {
    position: absolute;
    inset: 0;
  }

  .neighbours {
    flex: none;
    gap: 2px;
    max-height: 92px;
    padding: 7px 9px;
    overflow: auto;
    border-top: 1px solid var(--line);
  }

  .name {
    max-width: 220px;
  }
</style>
