<script lang="ts">
  import type { EstimatedCommit, IngestEstimate } from '$api';
  import { errorText, format, type Query } from '$app';
  import { Loading, Notice } from '$kit';

  import { t as shared } from '../messages';
  import Cost from './Cost.svelte';
  import { t } from './messages';
  import { refusal } from './refusal';

  let { estimate, before }: { estimate: Query<IngestEstimate>; before?: IngestEstimate } = $props();
  const LISTED = 100;
  const commits = $derived(estimate.value?.commits ?? []);
  const earlier = $derived(new Map(before?.commits.map(({ commit, category }) => [commit, category])));
  const changed = $derived(
    commits.filter(({ commit, category }) => (earlier.get(commit) ?? category) !== category),
  );
  const passing = (all: EstimatedCommit[]) => all.filter(({ rule }) => !rule);
</script>

{#snippet list(title: string, all: EstimatedCommit[])}
  {#if all.length}
    <div>
      <h3>{title} <span class="muted number">{format.number(all.length)}</span></h3>
      <ul class="small">
        {#each all.slice(0, LISTED) as { subject, rule }, at (at)}
          <li class="row">
            <span class="grow clip" title={subject}>{subject}</span>
            {#if rule}<span class="muted">{t.name[rule]}</span>{/if}
          </li>
        {/each}
      </ul>
      {#if all.length > LISTED}<p class="muted small">{shared.firstOf(LISTED)}</p>{/if}
    </div>
  {/if}
{/snippet}

{#if estimate.value}
  <Cost estimate={estimate.value} {before} />
  {#if before}
    {@render list(
      t.newlySkipped,
      changed.filter(({ rule }) => rule),
    )}
    {@render list(t.newlyPassing, passing(changed))}
    {#if !changed.length}<p class="muted">{t.noDifference}</p>{/if}
  {:else}
    {@render list(t.passing, passing(commits))}
  {/if}
{:else if estimate.error}
  <Notice tone="bad">{errorText(refusal(estimate.error))}</Notice>
{:else}
  <Loading />
{/if}

<style>
  ul {
    padding: 4px 0;
    list-style: none;
  }

  li {
    height: 22px;
  }
</style>
