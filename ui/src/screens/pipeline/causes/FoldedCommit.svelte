<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';

  import { commands } from '$api';
  import { format, query } from '$app';
  import { Loaded } from '$kit';

  import { t } from '../commits/messages';
  import Patch from '../commits/Patch.svelte';
  import { short } from '../looks';
  import { visit } from '../place.svelte';

  let { commit, open = false, children }: { commit: string; open?: boolean; children: Snippet } = $props();
  // Review mounts a cause while it is folded too, and reading a diff for each proposal would slow it down.
  let inSight = $state(false);
  const detail = query(() => (open && inSight ? commands.ingestCommit(commit) : undefined), []);
  const Chevron = $derived(open ? ChevronDown : ChevronRight);

  function watch(element: HTMLElement) {
    const observer = new IntersectionObserver(
      (seen) => (inSight ||= seen.some((entry) => entry.isIntersecting)),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }
</script>

<button type="button" class="row head" aria-expanded={open} onclick={() => (open = !open)} {@attach watch}>
  <Chevron class="muted" /><code class="muted">{short(commit)}</code><span class="grow">
    {@render children()}
  </span>
</button>
{#if open && inSight}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="stack patch" role="group" aria-label={short(commit)} tabindex="0">
    <Loaded query={detail}>
      {#snippet children(shown)}
        <p class="row muted small">
          <span class="grow clip">{shown.commit.author} · {format.dateTime(shown.commit.committed_at)}</span>
          <button type="button" class="link" onclick={() => visit('commits', { commit })}>
            {t.showInPipeline}
          </button>
        </p>
        <Patch detail={shown} />
      {/snippet}
    </Loaded>
  </div>
{/if}

<style>
  .head {
    min-height: 24px;
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }

  .head:hover {
    background: var(--hover);
  }

  /* Low enough to leave the proposal's own diff in sight. */
  .patch {
    max-height: 34vh;
    margin-bottom: 4px;
    padding: 0 12px 8px 23px;
    border-bottom: 1px solid var(--line);
    overflow: auto;
  }
</style>
