<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, hint, children }: { label: string; hint?: string; children: Snippet } = $props();
</script>

<label class="stack">
  <span>{label}</span>
  {@render children()}
  {#if hint}<small class="muted small">{hint}</small>{/if}
</label>

<style>
  label {
    gap: 4px;
  }

  span {
    font-weight: 500;
  }
</style>
