<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import OctagonX from '@lucide/svelte/icons/octagon-x';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';

  import type { Tone } from '$app';

  let { tone = 'accent', children, action }: { tone?: Tone; children: Snippet; action?: Snippet } = $props();
  const Icon = $derived(
    { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: OctagonX }[tone],
  );
</script>

<div class="notice row" data-tone={tone} role="status">
  <Icon />
  <div class="grow">{@render children()}</div>
  {@render action?.()}
</div>

<style>
  .notice {
    flex: none;
    padding: 6px 10px;
    border-radius: var(--radius);
    background: var(--tone-soft);
    overflow-wrap: anywhere;
  }

  .notice > :global(svg) {
    color: var(--tone);
  }
</style>
