<script lang="ts">
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
  import type { Snippet } from 'svelte';

  import type { SkipRule } from '$api';
  import { useActions } from '$app';
  import { Button } from '$kit';

  import { type Verdict, verdictColour } from '../looks';
  import { t as shared } from '../messages';
  import { visit } from '../place.svelte';
  import { t as ruleWords } from '../rules/messages';
  import Swatch from '../Swatch.svelte';
  import { t } from './messages';

  interface Props {
    verdict: Verdict;
    rule: SkipRule | null;
    children?: Snippet;
    tools?: Snippet;
  }

  let { verdict, rule, children, tools }: Props = $props();
  const showRule = () => visit('rules', { rule: rule ?? undefined });

  useActions(
    () => shared.view.commits,
    () => [{ label: t.showRule, keys: ['r'], icon: SlidersHorizontal, enabled: !!rule, run: showRule }],
  );
</script>

<div class="card stack">
  <h3 class="row">
    <Swatch colour={verdictColour(verdict)} />
    {shared.verdict[verdict]}{rule ? `: ${ruleWords.name[rule]}` : ''}
  </h3>
  {#if rule}<p>{ruleWords.meaning[rule]}</p>{/if}
  {@render children?.()}
  <div class="row wrap">
    {@render tools?.()}
    {#if rule}<Button keys="r" onclick={showRule}>{t.showRule}</Button>{/if}
  </div>
</div>

<style>
  .card {
    gap: 4px;
    padding: 10px 12px;
    background: var(--sunken);
    overflow-wrap: anywhere;
  }

  .wrap {
    margin-top: 4px;
  }

  .wrap:not(:has(:global(button))) {
    display: none;
  }
</style>
