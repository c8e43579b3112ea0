<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';

  import { commands } from '$api';
  import { attempt, query, toast } from '$app';
  import { Button, Loaded, Section } from '$kit';

  import { t } from './messages';
  import Setting from './Setting.svelte';

  const setup = query(() => commands.mcpSetup(), []);
  const copy = (snippet: string) =>
    attempt(async () => {
      await navigator.clipboard.writeText(snippet);
      toast(t.copied);
    });
</script>

{#snippet client(label: string, text: string, snippet: string)}
  <div class="card">
    <Setting {label} {text}><Button icon={Copy} onclick={() => copy(snippet)}>{t.copy}</Button></Setting>
    <pre class="mono small">{snippet}</pre>
  </div>
{/snippet}

<Section title={t.agents} text={t.agentsMeaning}>
  <Loaded query={setup}>
    {#snippet children({ claude_code, json })}
      {@render client(t.claudeCode, t.claudeCodeMeaning, claude_code)}
      {@render client(t.desktopClients, t.desktopClientsMeaning, json)}
    {/snippet}
  </Loaded>
</Section>

<style>
  pre {
    margin: 0 14px 12px;
    padding: 8px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    user-select: text;
  }
</style>
