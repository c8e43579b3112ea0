<script lang="ts">
  import type { CauseProps } from '$app';

  import { t } from '../commits/messages';
  import { t as shared } from '../messages';
  import { visit } from '../place.svelte';
  import FoldedCommit from './FoldedCommit.svelte';

  let { cause, preview }: CauseProps<'ingest'> = $props();
</script>

<div class="stack">
  <div class="row wrap">
    <h3 class="grow">{t.commitsBehind(cause.commits.length)}</h3>
    {#each preview.author.by === 'model' ? preview.author.calls : [] as call (call)}
      <button type="button" class="link small" onclick={() => visit('calls', { call })}>
        {shared.call(call)}
      </button>
    {/each}
  </div>
  {#each cause.commits as { commit, subject } (commit)}
    <FoldedCommit {commit} open={cause.commits.length === 1}>{subject}</FoldedCommit>
  {/each}
</div>

<style>
  .stack {
    gap: 2px;
  }
</style>
