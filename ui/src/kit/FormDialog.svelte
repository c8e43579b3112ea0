<script lang="ts">
  import type { Snippet } from 'svelte';

  import { errorText, task, words } from '$app';

  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';
  import Notice from './Notice.svelte';

  interface Props {
    title: string;
    /** The verb on the button that submits. */
    action: string;
    width?: number;
    disabled?: boolean;
    onclose: () => void;
    onsubmit: (form: FormData) => unknown;
    children: Snippet;
  }

  /** Closes once `onsubmit` succeeds. A refusal is shown in it, so that nothing has to be typed again. */
  let { title, action, width, disabled, onclose, onsubmit, children }: Props = $props();
  const form = $props.id();
  let refusal = $state.raw<unknown>();
  const submitting = task(async (fields: FormData) => {
    try {
      await onsubmit(fields);
      onclose();
    } catch (error) {
      refusal = error;
    }
  });
</script>

<Dialog {title} {width} {onclose}>
  {#if refusal}<Notice tone="bad">{errorText(refusal)}</Notice>{/if}
  <form
    id={form}
    class="stack"
    onsubmit={(event) => (event.preventDefault(), submitting.run(new FormData(event.currentTarget)))}
  >
    {@render children()}
  </form>
  {#snippet footer()}
    <Button onclick={onclose}>{words.cancel}</Button>
    <Button type="submit" {form} variant="primary" keys="enter" {disabled} busy={submitting.busy}>
      {action}
    </Button>
  {/snippet}
</Dialog>

<style>
  form {
    gap: 12px;
  }
</style>
