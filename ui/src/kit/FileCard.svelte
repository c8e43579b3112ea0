<script lang="ts">
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import FileText from '@lucide/svelte/icons/file-text';
  import type { Snippet } from 'svelte';

  import { commands } from '$api';
  import { attempt, words } from '$app';

  import Button from './Button.svelte';
  import PageLink from './PageLink.svelte';

  interface Props {
    path: string;
    /** A file that is not there, or is no page, leads nowhere. */
    exists?: boolean;
    tools?: Snippet;
    children: Snippet;
  }

  /** A file's name above its diff. */
  let { path, exists = true, tools, children }: Props = $props();
</script>

<article class="card" aria-label={path}>
  <header class="row">
    <FileText class="muted" />
    <div class="grow">
      {#if exists}<PageLink page={path} />{:else}<div class="clip">{path}</div>{/if}
    </div>
    {@render tools?.()}
    {#if exists}
      <Button
        small
        variant="ghost"
        icon={ExternalLink}
        label={words.openInEditor}
        onclick={() => attempt(() => commands.openInEditor(path))}
      />
    {/if}
  </header>
  {@render children()}
</article>

<style>
  article {
    flex: none;
    overflow: clip;
    border-radius: 8px;
  }

  header {
    position: sticky;
    z-index: 1;
    top: 0;
    height: 36px;
    padding: 0 6px 0 12px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
</style>
