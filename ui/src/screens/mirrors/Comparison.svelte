<script lang="ts">
  import { commands } from '$api';
  import { query } from '$app';
  import { DiffView, Loaded } from '$kit';

  import { t } from './messages';
  import type { Named } from './work';

  /** The source before and after or, if `whole`, the mirror beside its source. */
  let { pair, whole = false }: { pair: Named; whole?: boolean } = $props();
  const { source, mirror } = $derived(pair);
  const shown = query(
    () => (whole ? commands.mirrorCompare : commands.mirrorShow)({ source, mirror }),
    ['files', 'records'],
  );
</script>

<Loaded query={shown}>
  {#snippet children({ diff })}
    {#if diff.some((block) => block.type === 'changed')}
      <div class="card">
        <div class="sides small muted">
          <span class="clip">− {whole ? mirror : t.reflected(source)}</span>
          <span class="clip">+ {whole ? source : t.now(source)}</span>
        </div>
        <DiffView blocks={diff} />
      </div>
    {:else if whole}
      <p class="muted">{t.sameText}</p>
    {/if}
  {/snippet}
</Loaded>

<style>
  .card {
    overflow: hidden;
  }

  .sides {
    display: grid;
    grid-template-columns: 1fr 1fr;
    border-bottom: 1px solid var(--line);
  }

  span {
    padding: 7px 12px;
  }
</style>
