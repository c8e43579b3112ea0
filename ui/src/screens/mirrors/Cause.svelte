<script lang="ts">
  import { type CauseProps, go } from '$app';
  import { Badge, Button, DiffView } from '$kit';

  import { fateTones, whereabouts } from './looks';
  import { t } from './messages';
  import { nameOf } from './work';

  let { cause }: CauseProps<'mirror'> = $props();
  const SHOWN = 20;
</script>

<div class="stack">
  <div class="row">
    <p class="grow">{t.cause(cause.mirror, cause.source, cause.changes.length)}</p>
    <Button small onclick={() => go('mirrors', { ...nameOf(cause) })}>{t.toMirrors}</Button>
  </div>
  {#each cause.changes.slice(0, SHOWN) as change (change.id)}
    <div class="row small">
      <Badge tone={fateTones[change.fate.state]}>{t.fate[change.fate.state]}</Badge>
      <span class="grow clip muted">{whereabouts(cause.source, change)}</span>
    </div>
    <DiffView blocks={change.diff} />
  {/each}
  {#if cause.changes.length > SHOWN}<p class="muted">{t.restInMirrors(cause.changes.length - SHOWN)}</p>{/if}
</div>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
