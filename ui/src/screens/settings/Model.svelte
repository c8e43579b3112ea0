<script lang="ts">
  import { commands, type Provider, type SettingsView } from '$api';
  import { task } from '$app';
  import { Notice, Section, Segmented } from '$kit';

  import Access from './Access.svelte';
  import { t } from './messages';
  import Setting from './Setting.svelte';
  import TextSetting from './TextSetting.svelte';

  let { settings }: { settings: SettingsView } = $props();
  const { provider, url, model, saved } = $derived(settings);
  const change = commands.changeSettings;
  const choose = task((provider: Provider) => change({ provider }));
  const destination = $derived(
    provider === 'none' || settings.is_local ? t.staysHere : url ? t.sentTo(url) : t.needsServer,
  );

  function whole(typed: string) {
    if (!/^\s*\d{0,9}\s*$/.test(typed)) throw new Error(t.notWhole);
    return Number(typed);
  }
</script>

<Section title={t.model} text={t.modelMeaning}>
  {#if settings.overridden_by.length}<Notice>{t.overridden(settings.overridden_by.join(', '))}</Notice>{/if}
  <div class="card">
    <Setting label={t.provider} text={destination}>
      <Segmented
        label={t.provider}
        options={(['none', 'anthropic', 'openai'] as const).map((value) => ({
          value,
          label: t.providers[value],
        }))}
        value={provider}
        onchange={choose.run}
      />
    </Setting>
    {#if provider !== 'none'}
      {#key provider}
        <TextSetting
          label={t.url}
          value={saved.url}
          placeholder={url ?? 'http://localhost:11434/v1'}
          save={(url) => change({ url })}
        />
        <TextSetting
          label={t.modelName}
          value={saved.model}
          placeholder={model}
          options={provider === 'anthropic' ? settings.prices.map((price) => price.model) : []}
          save={(model) => change({ model })}
        />
        {#key `${url} ${model}`}<Access />{/key}
        <details>
          <summary class="muted">{t.more}</summary>
          <TextSetting
            narrow
            label={t.timeout}
            text={t.timeoutMeaning}
            value={saved.timeout_seconds}
            placeholder={settings.timeout_seconds}
            save={(typed) => change({ timeout_seconds: whole(typed) })}
          />
          <TextSetting
            narrow
            label={t.parallel}
            value={saved.parallel}
            placeholder={settings.parallel}
            save={(typed) => change({ parallel: whole(typed) })}
          />
          {#if provider === 'anthropic'}
            <TextSetting
              label={t.workspace}
              text={t.workspaceMeaning}
              value={saved.workspace}
              save={(workspace) => change({ workspace })}
            />
          {/if}
        </details>
      {/key}
    {/if}
  </div>
</Section>

<style>
  summary {
    padding: 9px 14px;
    border-top: 1px solid var(--line);
    cursor: pointer;
  }
</style>
