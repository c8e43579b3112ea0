<script lang="ts">
  import Save from '@lucide/svelte/icons/save';

  import { commands, type IngestRules } from '$api';
  import { query, task, toastUndoable, undo, useActions, words } from '$app';
  import { Button, Loaded, Segmented } from '$kit';

  import { t as shared } from '../messages';
  import Estimate from './Estimate.svelte';
  import { t } from './messages';
  import { refusal } from './refusal';
  import RuleList from './RuleList.svelte';
  import { settled } from './settled.svelte';
  import Sources from './Sources.svelte';
  import { unsavedOfVault } from './unsaved.svelte';

  const unsaved = unsavedOfVault();
  const draft = $derived(unsaved.rules);
  const inForce = query(() => commands.ingestRules(), ['files']);
  const sources = query(() => commands.ingestSources());
  const same = (one?: IngestRules, other?: IngestRules) => JSON.stringify(one) === JSON.stringify(other);
  const edit = (rules: IngestRules) =>
    (unsaved.rules = same(rules, inForce.value?.rules) ? undefined : rules);

  let reach = $state<number | 'all'>(500);
  const tried = settled(() => draft);
  const readable = $derived(
    sources.value?.repositories
      .filter((source) => source.is_readable)
      .map(({ path }) => path)
      .join('\n'),
  );
  const estimate = (rules?: IngestRules) =>
    readable && rules
      ? commands.estimateIngest({ start: reach === 'all' ? reach : { last: reach }, rules })
      : undefined;
  const saved = query(() => estimate(inForce.value?.rules), ['settings']);
  const drafted = query(() => estimate(tried.value), ['settings']);
  const shown = $derived(draft && (drafted.value ?? drafted.error) ? drafted : saved);

  const save = task(async () => {
    const rules = draft;
    if (!rules) return;
    const { operation } = await commands
      .saveIngestRules(rules)
      .catch((error: unknown) => Promise.reject(refusal(error)));
    if (draft === rules) unsaved.rules = undefined;
    if (operation !== null) toastUndoable(t.saved, () => undo({ id: operation }));
  });

  useActions(
    () => shared.view.rules,
    () => [
      { label: t.saveRules, keys: ['mod+enter'], icon: Save, enabled: !!draft, run: save.run },
      { label: t.discard, enabled: !!draft, run: () => (unsaved.rules = undefined) },
    ],
  );
</script>

<Loaded query={inForce}>
  {#snippet children({ rules, defaults, optional })}
    <div class="panes">
      <div class="stack pane">
        <div class="scroll">
          <div class="stack content">
            <Sources {sources} />
            <RuleList rules={draft ?? rules} {optional} counts={shown.value?.by_rule} onchange={edit} />
          </div>
        </div>
        <div class="row foot">
          <Button variant="ghost" disabled={same(draft ?? rules, defaults)} onclick={() => edit(defaults)}>
            {t.defaults}
          </Button>
          <span class="grow"></span>
          <Button disabled={!draft} onclick={() => (unsaved.rules = undefined)}>{t.discard}</Button>
          <Button variant="primary" keys="mod+enter" disabled={!draft} busy={save.busy} onclick={save.run}>
            {words.save}
          </Button>
        </div>
      </div>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <section class="scroll" aria-label={t.estimate} tabindex="0" data-estimate>
        <div class="stack content" aria-busy={tried.behind || drafted.stale || saved.stale}>
          <div>
            <h2>{t.estimate}</h2>
            <p class="muted">{readable ? t.estimateMeaning : t.needsSource}</p>
          </div>
          {#if readable}
            <Segmented
              label={t.reach}
              options={[
                ...[100, 500].map((value) => ({ value, label: t.last(value) })),
                { value: 'all' as const, label: t.all },
              ]}
              value={reach}
              onchange={(chosen) => (reach = chosen)}
            />
            <Estimate estimate={shown} before={shown === drafted ? saved.value : undefined} />
          {/if}
        </div>
      </section>
    </div>
  {/snippet}
</Loaded>

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 3fr) minmax(0, 2fr);
    min-height: 0;
  }

  .pane {
    gap: 0;
    border-right: 1px solid var(--line);
  }

  .content {
    gap: 24px;
    padding: 14px 16px 24px;
  }

  section {
    background: var(--sunken);
    outline-offset: -2px;
  }

  section .content {
    gap: 12px;
  }
</style>
