<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';

  import { errorText, words } from '$app';

  import Button from './Button.svelte';
  import EmptyState from './EmptyState.svelte';

  let { error, retry }: { error: unknown; retry: () => void } = $props();
</script>

<div class="stack grow" role="alert">
  <EmptyState icon={CircleAlert} tone="bad" title={words.failed} text={errorText(error)}>
    <Button onclick={retry}>{words.retry}</Button>
  </EmptyState>
</div>
