<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import HeartPulse from '@lucide/svelte/icons/heart-pulse';

  import { commands } from '$api';
  import { type CauseProps, go, query } from '$app';
  import { Button, PageLink } from '$kit';

  import Explanation from './Explanation.svelte';
  import { t } from './messages';

  let { cause }: CauseProps<'fix'> = $props();
  const rules = query(() => commands.lintRules(), []);
  const info = $derived(rules.value?.find(({ rule }) => rule === cause.rule));
</script>

<div class="stack">
  <div class="row">
    <h3>{t.rule[cause.rule]}</h3>
    <span class="grow muted">{cause.finding ? t.chosenByPerson : t.chosenByRule}</span>
    <Button small icon={HeartPulse} onclick={() => go('health', { page: cause.page, rule: cause.rule })}>
      {t.toHealth}
    </Button>
  </div>
  <ul>
    {#each cause.repairs as repair, index (index)}
      {const lead = $derived(
        repair.repair === 'heading'
          ? `${repair.target}#`
          : repair.repair === 'property'
            ? `${repair.key}: `
            : '',
      )}
      <li class="row wrap">
        <code>{lead}{repair.from}</code>
        <ArrowRight class="muted" />
        {#if repair.repair === 'link'}
          <PageLink page={repair.file} />
          {#if repair.keep_words}<span class="muted small">{t.keepsWords}</span>{/if}
        {:else}
          <code>{lead}{repair.to}</code>
        {/if}
      </li>
    {/each}
  </ul>
  {#if info}<Explanation {info} />{/if}
</div>

<style>
  ul {
    padding: 0 0 10px;
    border-bottom: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
</style>
