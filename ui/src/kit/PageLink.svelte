<script lang="ts">
  import { format, go } from '$app';

  /** Leads to the page in Pages. It shows `title`, or else the path with its folder dimmed. */
  let { page, title, line }: { page: string; title?: string; line?: number } = $props();
</script>

<button type="button" class="clip" title={page} onclick={() => go('pages', { page, line })}>
  {#if title}{title}{:else}<span class="muted">{format.folder(page)}</span>{format.fileName(page)}{/if}
</button>

<style>
  button {
    max-width: 100%;
    border-radius: 3px;
    font-weight: 500;
    vertical-align: bottom;
  }

  button:hover {
    color: var(--accent);
    text-decoration: underline;
  }

  span {
    font-weight: 400;
  }
</style>
