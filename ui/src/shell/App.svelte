<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import Languages from '@lucide/svelte/icons/languages';
  import Monitor from '@lucide/svelte/icons/monitor';
  import Moon from '@lucide/svelte/icons/moon';
  import Sun from '@lucide/svelte/icons/sun';

  import { looks, useActions, vault, words } from '$app';
  import { Button, Dialog } from '$kit';

  import { onKey } from '../app/actions.svelte';
  import { feedback } from '../app/feedback.svelte';
  import Desk from './Desk.svelte';
  import KeyList from './KeyList.svelte';
  import { t } from './messages';
  import Palette from './Palette.svelte';
  import Toasts from './Toasts.svelte';
  import Welcome from './Welcome.svelte';

  let overlay = $state<'palette' | 'keys'>();

  $effect.pre(() => {
    document.documentElement.dataset.theme = looks.theme;
    document.documentElement.lang = looks.language;
  });

  useActions(
    () => t.general,
    () => [
      { label: t.palette, keys: ['mod+k'], moves: true, run: () => (overlay = 'palette') },
      { label: t.keys, keys: ['?'], icon: Keyboard, run: () => (overlay = 'keys') },
      { label: t.openFolder, keys: ['mod+o'], icon: FolderOpen, run: () => vault.choose() },
      { label: t.light, icon: Sun, run: () => looks.choose({ theme: 'light' }) },
      { label: t.dark, icon: Moon, run: () => looks.choose({ theme: 'dark' }) },
      { label: t.systemTheme, icon: Monitor, run: () => looks.choose({ theme: 'system' }) },
      looks.language === 'en'
        ? { label: 'Idioma: español', icon: Languages, run: () => looks.choose({ language: 'es' }) }
        : { label: 'Language: English', icon: Languages, run: () => looks.choose({ language: 'en' }) },
      {
        label: t.dismiss,
        keys: ['escape'],
        enabled: feedback.toasts.length > 0,
        run: () => (feedback.toasts = []),
      },
    ],
  );

  /** The browser's menu offers Back and Reload, which mean nothing here. Over text it offers Copy and Paste. */
  function limitContextMenu(event: MouseEvent) {
    const inField = event.target instanceof Element && event.target.matches('input, textarea');
    if (!inField && getSelection()?.isCollapsed) event.preventDefault();
  }
</script>

<svelte:window onkeydown={onKey} oncontextmenu={limitContextMenu} />

{#if vault.current}
  {#key vault.current}
    <Desk name={vault.current.name} root={vault.current.root} show={(wanted) => (overlay = wanted)} />
  {/key}
{:else}
  <Welcome />
{/if}

{#if overlay === 'palette'}
  <Palette onclose={() => (overlay = undefined)} />
{:else if overlay === 'keys'}
  <KeyList onclose={() => (overlay = undefined)} />
{/if}

{#each feedback.question ? [feedback.question] : [] as { title, body, action, danger, answer } (answer)}
  <Dialog {title} onclose={() => answer(false)}>
    <p>{body}</p>
    {#snippet footer()}
      <Button data-autofocus={danger ? '' : undefined} onclick={() => answer(false)}>{words.cancel}</Button>
      <Button data-autofocus variant={danger ? 'danger' : 'primary'} onclick={() => answer(true)}>
        {action}
      </Button>
    {/snippet}
  </Dialog>
{/each}

<Toasts />
