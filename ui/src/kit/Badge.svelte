<script lang="ts">
  import type { Snippet } from 'svelte';

  import type { Icon as IconType, Tone } from '$app';

  let {
    tone = 'neutral',
    icon: Icon,
    children,
  }: { tone?: Tone; icon?: IconType; children: Snippet } = $props();
</script>

<span data-tone={tone}>
  {#if Icon}<Icon />{/if}{@render children()}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 4px;
    padding: 1px 7px;
    border-radius: 10px;
    background: var(--tone-soft);
    color: var(--tone);
    font-size: 11.5px;
    font-weight: 500;
    white-space: nowrap;
  }

  span :global(svg.lucide) {
    width: 12px;
    height: 12px;
  }
</style>
