<script lang="ts">
  import type { CommitDetail } from '$api';
  import { Button, Notice } from '$kit';

  import { t } from './messages';

  /** What a commit says and changes. */
  let { detail }: { detail: CommitDetail } = $props();
  const FIRST_LINES = 300;
  const SHORT_MESSAGE = 500;
  let whole = $state(false);

  const body = $derived(detail.message?.split('\n').slice(1).join('\n').trim());
  const lines = $derived(detail.diff ? detail.diff.trimEnd().split('\n') : []);

  function kind(line: string) {
    // A removed SQL comment starts with three dashes too.
    if (line.startsWith('--- ') && detail.files.some((file) => file.startsWith(line.slice(4)))) return 'file';
    return { '+': 'added', '-': 'removed', '@': 'gap' }[line.charAt(0)];
  }
</script>

{#if detail.message === null}
  <Notice tone="neutral">{t.gone}</Notice>
{:else}
  {#if body}
    <details open={body.length < SHORT_MESSAGE && body.split('\n').length <= 5}>
      <summary class="muted">{t.message}</summary>
      <p class="body">{body}</p>
    </details>
  {/if}
  {#if detail.files.length}
    <details>
      <summary class="muted">{t.files}</summary>
      <ul class="mono">
        {#each detail.files as file, at (at)}<li>{file}</li>{/each}
      </ul>
    </details>
  {/if}
  {#if lines.length}
    <div class="card mono">
      {#each whole ? lines : lines.slice(0, FIRST_LINES) as line, at (at)}
        {const own = $derived(kind(line))}
        <div class={own}>{own === 'file' ? line.slice(4) : line}</div>
      {/each}
    </div>
    {#if !whole && lines.length > FIRST_LINES}
      <p><Button onclick={() => (whole = true)}>{t.moreLines(lines.length - FIRST_LINES)}</Button></p>
    {/if}
    <p class="muted small">{t.diffMeaning}</p>
  {/if}
{/if}

<style>
  .body,
  .card,
  ul {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .body,
  ul {
    padding: 4px 0 0 14px;
    list-style: none;
  }

  summary {
    width: fit-content;
    cursor: pointer;
  }

  .card {
    flex: none;
    overflow: hidden;
    border-radius: 8px;
    tab-size: 4;
  }

  .card div {
    padding: 0 10px;
  }

  .card .file {
    padding: 5px 10px;
    background: var(--sunken);
    font: 500 12.5px/1.5 var(--sans);
  }

  .added {
    background: var(--good-soft);
  }

  .removed {
    background: var(--bad-soft);
  }

  .gap {
    color: var(--muted);
  }
</style>
