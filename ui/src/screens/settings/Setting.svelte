<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, text, error, children }: { label: string; text?: string; error?: string; children: Snippet } =
    $props();
</script>

<div class="setting row">
  <div class="grow">
    <b>{label}</b>
    {#if error}<p class="error small" role="alert">{error}</p>{:else if text}<p class="muted small">
        {text}
      </p>{/if}
  </div>
  {@render children()}
</div>

<style>
  .setting {
    min-height: 50px;
    padding: 8px 14px;
    overflow-wrap: anywhere;
  }

  .setting:not(:first-child) {
    border-top: 1px solid var(--line);
  }

  .grow {
    margin-right: 12px;
  }

  .error {
    color: var(--bad);
  }
</style>
