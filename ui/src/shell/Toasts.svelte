<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import X from '@lucide/svelte/icons/x';

  import { attempt, words } from '$app';
  import { Button } from '$kit';

  import { feedback } from '../app/feedback.svelte';
</script>

<div class="toasts stack" aria-live="polite">
  {#each feedback.toasts as toast (toast)}
    {const { text, tone = 'good', action } = $derived(toast)}
    <div class="toast row" data-tone={tone}>
      {#if tone === 'good'}<CircleCheck />{:else}<CircleAlert />{/if}
      <p class="grow">{text}</p>
      {#if action}
        <Button
          small
          keys={action.key}
          onclick={() => {
            void attempt(action.run);
            feedback.dismiss(toast);
          }}
        >
          {action.label}
        </Button>
      {/if}
      <Button small variant="ghost" icon={X} label={words.close} onclick={() => feedback.dismiss(toast)} />
    </div>
  {/each}
</div>

<style>
  .toasts {
    position: fixed;
    z-index: 20;
    right: 20px;
    bottom: 68px;
    align-items: end;
  }

  .toast {
    max-width: 480px;
    padding: 8px 8px 8px 12px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
  }

  .toast > :global(svg) {
    color: var(--tone);
  }
</style>
