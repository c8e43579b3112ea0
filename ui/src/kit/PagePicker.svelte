<script lang="ts">
  import Check from '@lucide/svelte/icons/check';

  import { commands } from '$api';
  import { errorText, messages, query } from '$app';

  import Chooser from './Chooser.svelte';

  interface Props {
    title: string;
    /** What is searched for at first. */
    start?: string;
    /** A page that is not on offer. */
    except?: string;
    ticked?: string[];
    onchoose: (page: string) => void;
    onclose: () => void;
  }

  /** A dialog that finds one page by search. */
  let { title, start = '', except, ticked = [], onchoose, onclose }: Props = $props();
  const t = messages(
    { searchHint: 'Search by title, tag or text', noHit: 'No page matches.' },
    { searchHint: 'Busca por título, etiqueta o texto', noHit: 'Ninguna página coincide.' },
  );
  let typed = $derived(start);
  // Words that the person did not type are a guess, so a page need not have them all.
  const found = query(() => commands.search({ query: typed, any_word: typed === start }), ['files']);
  const hits = $derived(found.value?.hits.filter(({ page }) => page !== except) ?? []);

  // Enter can come before the answer to the last letter, and then means the best hit of that answer.
  let entered = $state(false);
  function awaitAnswer(event: KeyboardEvent) {
    if (event.key !== 'Enter' || !found.stale) return;
    event.preventDefault();
    event.stopPropagation();
    entered = true;
  }
  $effect(() => {
    if (!entered || found.stale) return;
    entered = false;
    if (hits[0]) onchoose(hits[0].page);
  });
</script>

<Chooser
  {title}
  placeholder={t.searchHint}
  bind:typed
  items={hits}
  key={({ page }) => page}
  nothing={found.stale ? '' : found.error ? errorText(found.error) : t.noHit}
  onchoose={({ page }) => onchoose(page)}
  onkeydown={awaitAnswer}
  {onclose}
>
  {#snippet row({ page, title })}
    <span class="clip">{title}</span>
    <span class="grow muted small clip">{page}</span>
    {#if ticked.includes(page)}<Check />{/if}
  {/snippet}
</Chooser>
