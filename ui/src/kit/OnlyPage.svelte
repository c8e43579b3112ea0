<script lang="ts">
  import X from '@lucide/svelte/icons/x';

  import { format, messages } from '$app';

  import Button from './Button.svelte';

  /** Shows that a screen is narrowed to one page, and lifts that. */
  let { page = $bindable() }: { page: string | undefined } = $props();
  const t = messages({ only: 'Only' }, { only: 'Solo' });
</script>

{#if page}
  <Button icon={X} title={page} onclick={() => (page = undefined)}>
    <span class="clip">{t.only} {format.fileName(page)}</span>
  </Button>
{/if}

<style>
  span {
    max-width: clamp(90px, 10vw, 260px);
  }
</style>
