<script lang="ts">
  import type { LintRuleInfo } from '$api';

  import { describe } from './describe';
  import { t } from './messages';

  let { info }: { info: LintRuleInfo } = $props();
  const explained = $derived(describe.rule(info));
</script>

<dl>
  {#each ['what', 'why', 'remedy'] as const as part (part)}
    <dt class="muted">{t[part]}</dt>
    <dd>
      {#each explained[part].split('`') as piece, at (at)}{#if at % 2}<code>
            {piece}
          </code>{:else}{piece}{/if}{/each}
    </dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: max-content minmax(0, 72ch);
    gap: 6px 16px;
  }

  code {
    padding: 0 3px;
    border-radius: 3px;
    background: var(--hover);
  }
</style>
