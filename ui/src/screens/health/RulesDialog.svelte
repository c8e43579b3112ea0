<script lang="ts">
  import { commands, type LintRule, type LintRuleInfo, type LintSeverity } from '$api';
  import { task, toast, words } from '$app';
  import { Button, Dialog, Segmented } from '$kit';

  import Explanation from './Explanation.svelte';
  import { t } from './messages';

  let { rules, onclose }: { rules: LintRuleInfo[]; onclose: () => void } = $props();
  const options = $derived(
    (['error', 'warning', 'info', 'off'] as const).map((value) => ({ value, label: t.severity[value] })),
  );
  const setting = task(async (rule: LintRule, severity: LintSeverity) => {
    await commands.setLintSeverity({ rule, severity });
    toast(t.severitySet(t.rule[rule], t.severity[severity]));
  });
</script>

<Dialog title={t.rules} width={760} {onclose}>
  <p class="muted">{t.rulesMeaning}</p>
  {#each rules as info (info.rule)}
    <div class="rule stack">
      <div class="row">
        <h3>{t.rule[info.rule]}</h3>
        <code class="grow muted clip">{info.rule}</code>
        <Segmented
          label={t.severityOf(t.rule[info.rule])}
          {options}
          value={info.severity}
          onchange={(severity) => setting.run(info.rule, severity)}
        />
      </div>
      <div class="small"><Explanation {info} /></div>
    </div>
  {/each}
  {#snippet footer()}<Button onclick={onclose}>{words.close}</Button>{/snippet}
</Dialog>

<style>
  .rule {
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }
</style>
