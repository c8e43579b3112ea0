<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';

  import type { Query } from '$app';

  import ErrorState from './ErrorState.svelte';
  import Loading from './Loading.svelte';

  let { query, children }: { query: Query<T>; children: Snippet<[T]> } = $props();
</script>

{#if query.value !== undefined}
  {@render children(query.value)}
{:else if query.error}
  <ErrorState error={query.error} retry={query.refresh} />
{:else}
  <Loading />
{/if}
