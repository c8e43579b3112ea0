<script lang="ts">
  import { commands } from '$api';
  import { errorText, query, task, type Tone, words } from '$app';
  import { Button, Notice } from '$kit';

  import { t } from './messages';
  import Setting from './Setting.svelte';

  const status = query(() => commands.keyStatus(), ['settings']);
  let key = $state('');
  let verdict = $state<{ tone: Tone; text: string }>();

  const test = task(async () => {
    verdict = undefined;
    try {
      const { model, other_models, retires_at } = await commands.testKey();
      const found = other_models.length ? t.notListed(model, other_models.join(', ')) : t.works(model);
      const text = retires_at ? `${found} ${t.retires(retires_at.slice(0, 10))}` : found;
      verdict = { tone: other_models.length ? 'warn' : 'good', text };
    } catch (error) {
      verdict = { tone: 'bad', text: errorText(error) };
    }
  });
  const store = task(async (event: Event) => {
    event.preventDefault();
    await commands.setKey({ key });
    key = '';
    void test.run();
  });
  const remove = task(() => commands.removeKey());
</script>

{#if status.value}
  {const { source, keyring_available, origin } = $derived(status.value)}
  <Setting label={t.key} text={source ? t.keyFrom[source] : keyring_available ? t.noKey : t.noKeyring}>
    {#if source === 'keyring'}
      <Button busy={remove.busy} onclick={remove.run}>{words.remove}</Button>
    {:else if keyring_available && origin && source !== 'bib_api_key'}
      <form class="row" onsubmit={store.run}>
        <input
          type="password"
          class="grow"
          autocomplete="off"
          aria-label={t.key}
          placeholder={t.keyHint}
          bind:value={key}
        />
        <Button type="submit" disabled={!key} busy={store.busy}>{words.save}</Button>
      </form>
    {/if}
  </Setting>
{/if}
<Setting label={t.connection} text={t.testMeaning}>
  <Button busy={test.busy} onclick={test.run}>{t.test}</Button>
</Setting>
{#if verdict}<div class="verdict"><Notice tone={verdict.tone}>{verdict.text}</Notice></div>{/if}

<style>
  form {
    width: 280px;
  }

  .verdict {
    padding: 0 14px 12px;
  }
</style>
