<script lang="ts">
  import type { CauseProps } from '$app';

  import { t } from '../commits/messages';
  import FoldedCommit from './FoldedCommit.svelte';

  let { cause }: CauseProps<'reconcile'> = $props();
</script>

<div class="stack">
  <h3>{t.movesBehind}</h3>
  {#each cause.moves as { from, to, commit }, at (at)}
    <FoldedCommit {commit}>
      <code>{from}</code>
      <span class="muted">{to === null ? t.deleted : t.renamedTo}</span>
      {#if to !== null}<code>{to}</code>{/if}
    </FoldedCommit>
  {/each}
</div>

<style>
  .stack {
    gap: 2px;
  }
</style>
