<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import Inbox from '@lucide/svelte/icons/inbox';
  import Link2 from '@lucide/svelte/icons/link-2';

  import { commands, type LintFinding, type LintRuleInfo } from '$api';
  import { go, useActions, words } from '$app';
  import { Badge, Button, FileCard, Marked, Notice, PageLink, Pane } from '$kit';

  import Choices from './Choices.svelte';
  import { describe } from './describe';
  import Explanation from './Explanation.svelte';
  import { severityLooks } from './looks';
  import { t } from './messages';

  let { finding, info }: { finding: LintFinding; info: LintRuleInfo | undefined } = $props();
  const { page, line, problem, proposal } = $derived(finding);
  const isRead = $derived(problem.kind !== 'unreadable');
  const wantsLinks = $derived(problem.kind === 'orphan' || problem.kind === 'empty_related');

  const read = () => go('pages', { page, line });
  const review = () => go('review', { proposal: proposal ?? undefined });
  const findLinks = () => go('links', { page, tab: problem.kind === 'orphan' ? 'orphans' : undefined });

  useActions(
    () => t.finding,
    () => [
      { label: t.read, keys: ['enter'], icon: BookOpen, enabled: isRead, run: read },
      { label: words.openInEditor, keys: ['o'], icon: ExternalLink, run: () => commands.openInEditor(page) },
      { label: t.toReview, keys: ['r'], icon: Inbox, enabled: proposal !== null, run: review },
      { label: t.findLinks, keys: ['l'], icon: Link2, enabled: wantsLinks, run: findLinks },
    ],
  );
</script>

<Pane label={t.finding}>
  <header class="stack">
    <h2>{describe.finding(finding)}</h2>
    <div class="row wrap muted small">
      <Badge {...severityLooks[finding.severity]}>{t.severity[finding.severity]}</Badge>
      {#if finding.known}<Badge>{t.known}</Badge>{/if}
      <span class="grow">{finding.rule} · {t.line(line)}</span>
      {#if wantsLinks}<Button small icon={Link2} keys="l" onclick={findLinks}>{t.findLinks}</Button>{/if}
      {#if isRead}<Button small icon={BookOpen} keys="enter" onclick={read}>{t.read}</Button>{/if}
    </div>
  </header>

  {#if proposal !== null}
    <Notice tone="good">
      {t.fixWaits}
      {#snippet action()}<Button small keys="r" onclick={review}>{words.review}</Button>{/snippet}
    </Notice>
  {/if}

  <FileCard path={page}>
    {#each finding.around as excerpt (excerpt.line)}
      <div class={['line mono', { own: excerpt.line === line && finding.context }]}>
        <span class="muted">{excerpt.line}</span>
        <span><Marked {excerpt} /></span>
      </div>
    {/each}
  </FileCard>

  <Choices {finding} />

  {#if problem.kind === 'duplicate_title'}
    <div>
      <h3>{t.sameTitle}</h3>
      {#each problem.others as other (other)}<div><PageLink page={other} /></div>{/each}
      {#if problem.count > problem.others.length}
        <p class="muted">{t.andMore(problem.count - problem.others.length)}</p>
      {/if}
    </div>
  {:else if problem.kind === 'source_changed' && problem.others.length > 0}
    <div>
      <h3>{t.otherSources}</h3>
      {#each problem.others.slice(0, 20) as other (other)}<p class="mono">{other}</p>{/each}
      {#if problem.others.length > 20}<p class="muted">{t.andMore(problem.others.length - 20)}</p>{/if}
    </div>
  {/if}

  {#if info}<div class="about"><Explanation {info} /></div>{/if}
</Pane>

<style>
  header {
    gap: 6px;
  }

  p {
    overflow-wrap: anywhere;
  }

  .line {
    display: grid;
    grid-template-columns: 46px minmax(0, 1fr);
    gap: 12px;
    padding: 1px 12px 1px 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .line > .muted {
    text-align: end;
  }

  .own {
    background: var(--hover);
    box-shadow: inset 2px 0 var(--chart-3);
  }

  .about {
    padding-top: 14px;
    border-top: 1px solid var(--line);
  }
</style>
