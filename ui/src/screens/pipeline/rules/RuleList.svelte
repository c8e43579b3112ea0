<script lang="ts">
  import { untrack } from 'svelte';

  import type { IngestRules, RuleCount, SkipRule } from '$api';
  import { format } from '$app';
  import { Section, Switch } from '$kit';

  import { keysOf } from '../looks';
  import { here } from '../place.svelte';
  import ListField from './ListField.svelte';
  import { t } from './messages';

  interface Props {
    rules: IngestRules;
    /** The rules that can be switched off. */
    optional: SkipRule[];
    counts?: RuleCount[];
    onchange: (rules: IngestRules) => void;
  }

  type Holding<Value> = {
    [Name in keyof IngestRules]: IngestRules[Name] extends Value ? Name : never;
  }[keyof IngestRules];

  let { rules, optional, counts, onchange }: Props = $props();
  const LIMITS: Partial<Record<SkipRule, Holding<number>>> = {
    small_change: 'small_lines',
    small_fix: 'fix_lines',
    upkeep: 'upkeep_lines',
  };
  const LISTS: Partial<Record<SkipRule, 'bots' | 'skip_types' | 'exclude'>> = {
    bot: 'bots',
    commit_type: 'skip_types',
    excluded: 'exclude',
  };
  const fixed = $derived(keysOf(t.name).filter((rule) => !optional.includes(rule)));

  const turn = (rule: SkipRule, on: boolean) =>
    onchange({ ...rules, off: on ? rules.off.filter((other) => other !== rule) : [...rules.off, rule] });

  function reveal(item: HTMLElement) {
    item.scrollIntoView({ block: 'center' });
    untrack(() => item.querySelector<HTMLElement>('button, textarea')?.focus());
  }
</script>

{#snippet item(rule: SkipRule)}
  {const limit = $derived(LIMITS[rule])}
  {const list = $derived(LISTS[rule])}
  {const asked = $derived(here().rule === rule)}
  <li class={{ asked }} data-rule={rule} {@attach asked && reveal}>
    <div class="row">
      <div class="grow">
        {#if optional.includes(rule)}
          <Switch
            label={t.name[rule]}
            checked={!rules.off.includes(rule)}
            onchange={(on) => turn(rule, on)}
          />
        {:else}
          <b>{t.name[rule]}</b>
        {/if}
      </div>
      {#if limit}
        <label class="row muted small">
          {t.upTo}
          <input
            type="number"
            min="0"
            max="1000000"
            required
            aria-label="{t.name[rule]}: {t.upTo} … {t.lines}"
            value={rules[limit]}
            oninput={({ currentTarget: field }) =>
              field.validity.valid && onchange({ ...rules, [limit]: field.valueAsNumber })}
            onblur={({ currentTarget: field }) => (field.valueAsNumber = rules[limit])}
          />
          {t.lines}
        </label>
      {/if}
      {#if counts}
        <span class="count number" title={t.wouldSkip}>
          {format.number(counts.find((own) => own.rule === rule)?.count ?? 0)}
        </span>
      {/if}
    </div>
    <div class={['stack', { under: optional.includes(rule) }]}>
      <p class="muted small">{t.meaning[rule]}</p>
      {#if list}
        <ListField
          label={t.list[list]}
          items={rules[list]}
          words={list === 'skip_types'}
          onchange={(items) => onchange({ ...rules, [list]: items })}
        />
      {/if}
    </div>
  </li>
{/snippet}

<Section title={t.freeRules} text={t.freeRulesMeaning}>
  <ul>
    {#each optional as rule (rule)}{@render item(rule)}{/each}
  </ul>
  <ListField
    label={t.list.include}
    items={rules.include}
    onchange={(include) => onchange({ ...rules, include })}
  />
</Section>

<Section title={t.alwaysOn} text={t.alwaysOnMeaning}>
  <ul>
    {#each fixed as rule (rule)}{@render item(rule)}{/each}
  </ul>
</Section>

<style>
  ul {
    margin: 0 -8px;
    padding: 0;
    list-style: none;
  }

  li {
    padding: 5px 8px 7px;
    border-top: 1px solid var(--line);
  }

  .asked {
    background: var(--accent-soft);
    box-shadow: inset 2px 0 var(--accent);
  }

  .stack {
    gap: 4px;
  }

  .under {
    margin-left: 38px;
  }

  label {
    flex: none;
    gap: 6px;
  }

  input[type='number'] {
    width: 62px;
    min-height: 24px;
    padding: 0 2px 0 6px;
    color: var(--text);
  }

  .count {
    min-width: 40px;
    text-align: end;
  }
</style>
