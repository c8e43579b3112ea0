<script lang="ts">
  import { words } from '$app';
  import { Button, Dialog, Keys } from '$kit';

  import { offered } from '../app/actions.svelte';
  import { t } from './messages';

  let { onclose }: { onclose: () => void } = $props();
  const groups = offered().filter((group) => group.actions.some((action) => action.keys?.length));
</script>

<Dialog title={t.keys} width={900} {onclose}>
  <div class="columns">
    {#each groups as { title, actions } (title)}
      <section>
        <h3 class="muted small">{title}</h3>
        {#each actions as { label, keys }, index (index)}
          {#if keys?.[0]}<div class="row"><span class="grow">{label}</span><Keys keys={keys[0]} /></div>{/if}
        {/each}
      </section>
    {/each}
  </div>
  {#snippet footer()}<Button onclick={onclose}>{words.close}</Button>{/snippet}
</Dialog>

<style>
  .columns {
    columns: 3;
    column-gap: 32px;
  }

  section {
    padding-bottom: 12px;
    break-inside: avoid;
  }

  .row {
    min-height: 24px;
  }
</style>
