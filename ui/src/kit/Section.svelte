<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    text?: string;
    tools?: Snippet;
    children: Snippet;
  }

  let { title, text, tools, children }: Props = $props();
</script>

<section class="stack" aria-label={title}>
  <div class="row">
    <div class="grow">
      <h2>{title}</h2>
      {#if text}<p class="muted">{text}</p>{/if}
    </div>
    {@render tools?.()}
  </div>
  {@render children()}
</section>

<style>
  section {
    gap: 12px;
  }
</style>
