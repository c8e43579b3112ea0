<script lang="ts">
  import { untrack } from 'svelte';

  interface Props {
    label: string;
    items: string[];
    /** The items are single words, on one line. Otherwise each has a line, since it may hold spaces and commas. */
    words?: boolean;
    onchange: (items: string[]) => void;
  }

  let { label, items, words = false, onchange }: Props = $props();
  const read = (text: string) =>
    text
      .split(words ? /[\s,]/ : '\n')
      .map((item) => item.trim())
      .filter(Boolean);
  let typed = $state('');

  // What was typed stays as it is, blank lines too, until the items change from elsewhere.
  $effect.pre(() => {
    if (read(untrack(() => typed)).join('\n') !== items.join('\n')) typed = items.join(words ? ', ' : '\n');
  });
</script>

<label class="stack small">
  {label}
  <textarea
    class="mono"
    spellcheck="false"
    rows={Math.min(8, typed.split('\n').length)}
    bind:value={() => typed, (text) => onchange(read((typed = text)))}></textarea>
</label>

<style>
  label {
    gap: 2px;
  }

  textarea {
    resize: none;
  }
</style>
