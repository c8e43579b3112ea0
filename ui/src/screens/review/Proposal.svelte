<script lang="ts">
  import { commands, type QueueEntry } from '$api';
  import { errorFacts, query } from '$app';
  import { Loaded } from '$kit';

  import Changes from './Changes.svelte';
  import { decisionsOfVault } from './decisions.svelte';
  import Verdict from './Verdict.svelte';

  let { entry, onsettled }: { entry: QueueEntry; onsettled: (id: number) => void } = $props();
  const decisions = decisionsOfVault();
  const id = $derived(entry.id);
  const preview = query(
    () => commands.reviewPreview({ id, choices: decisions.of(id) }),
    ['files', 'records'],
  );

  // The edits were worked out anew and are fewer, so the choices no longer name them.
  $effect(() => {
    const facts = errorFacts(preview.error);
    if (facts?.code === 'no_such_edit') decisions.forget(facts.id);
  });
</script>

<Loaded query={preview}>
  {#snippet children(shown)}
    {const current = $derived(shown.id === id)}
    {#key shown.id}<Changes preview={shown} revision={current ? entry.revision : undefined} />{/key}
    <Verdict preview={shown} {current} stale={preview.stale} {onsettled} />
  {/snippet}
</Loaded>
