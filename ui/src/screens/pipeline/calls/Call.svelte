<script lang="ts">
  import { commands } from '$api';
  import { format, query, task, toast, useActions } from '$app';
  import { Badge, Button, Loaded, Notice, Segmented } from '$kit';

  import Detail from '../Detail.svelte';
  import Facts from '../Facts.svelte';
  import { callTone, faultText, short, verdictColour } from '../looks';
  import { t as shared } from '../messages';
  import { visit } from '../place.svelte';
  import Swatch from '../Swatch.svelte';
  import { t } from './messages';

  /** `exact` shows the bodies as they crossed the wire, in place of the texts inside them. */
  let { id, exact = $bindable() }: { id: number; exact: boolean } = $props();
  const detail = query(async () => {
    const [call, { commits }] = await Promise.all([
      commands.showCall(id),
      commands.ingestCommits({ call: id, limit: 1000 }),
    ]);
    return { ...call, commits };
  }, ['records']);
  const retry = task(async (call: number) => {
    await commands.retryCalls({ calls: [call] });
    toast(t.willAskAgain);
  });

  function indented(reply: string) {
    try {
      return JSON.stringify(JSON.parse(reply), null, 2);
    } catch {
      return reply;
    }
  }

  useActions(
    () => shared.view.calls,
    () => [
      { label: exact ? t.readable : t.exact, keys: ['x'], run: () => (exact = !exact) },
      {
        label: t.showCommits,
        keys: ['c'],
        enabled: !!detail.value?.commits.length,
        run: () => visit('commits', { call: id }),
      },
    ],
  );
</script>

{#snippet text(title: string, body: string | null, open = true)}
  <details {open}>
    <summary>{title}</summary>
    {#if body}<pre class="card">{body}</pre>{:else}<p class="muted">{t.nothing}</p>{/if}
  </details>
{/snippet}

<Loaded query={detail}>
  {#snippet children({ call, commits, ...bodies })}
    {#key call.id}
      <Detail title="{shared.purpose[call.purpose]}{call.subject && `: ${call.subject}`}">
        <p class="row wrap muted small">
          <Badge tone={callTone(call.state)}>{t.state[call.state]}</Badge>
          <span class="grow">{shared.call(call.id)} · {call.model} · {format.dateTime(call.time)}</span>
          {#if call.reusable && call.state !== 'open'}
            <Button small title={t.retryMeaning} onclick={() => retry.run(call.id)}>{t.retry}</Button>
          {/if}
        </p>
        <Facts
          facts={[
            [call.cost_assumed ? t.worstCost : shared.cost, format.dollars(call.cost_usd)],
            [t.inputTokens, format.number(call.input_tokens)],
            [t.cacheWrite, call.cache_write_tokens > 0 && format.number(call.cache_write_tokens)],
            [t.cacheRead, call.cache_read_tokens > 0 && format.number(call.cache_read_tokens)],
            [t.outputTokens, format.number(call.output_tokens)],
            [t.duration, call.duration_ms !== null && `${format.number(call.duration_ms)} ms`],
            [t.attempts, bodies.attempts > 1 && format.number(bodies.attempts)],
          ]}
        />
        {#if call.error}<Notice tone="warn">{faultText(call.error)}</Notice>{/if}
        {#if commits.length}
          <ul aria-label={shared.view.commits}>
            {#each commits as { commit, category, subject } (commit)}
              <li>
                <button type="button" class="row" onclick={() => visit('commits', { call: call.id, commit })}>
                  <Swatch colour={verdictColour(category)} /><code class="muted">{short(commit)}</code>
                  <span class="grow clip">{subject}</span>
                  <span class="muted small">{shared.verdict[category]}</span>
                </button>
              </li>
            {/each}
          </ul>
        {/if}
        <Segmented
          label={t.form}
          options={[
            { value: 'readable', label: t.readable },
            { value: 'exact', label: t.exact },
          ]}
          value={exact ? 'exact' : 'readable'}
          onchange={(form) => (exact = form === 'exact')}
        />
        {#if exact}
          <Facts
            facts={[
              ['URL', bodies.url],
              [t.requestId, bodies.request_id],
            ]}
          />
          {@render text(t.received, bodies.received)}
          {@render text(t.sent, bodies.sent)}
        {:else}
          {@render text(t.reply, bodies.reply && indented(bodies.reply))}
          {@render text(t.instructions, bodies.system, false)}
          {@render text(t.prompt, bodies.prompt)}
        {/if}
      </Detail>
    {/key}
  {/snippet}
</Loaded>

<style>
  ul {
    padding: 0;
    list-style: none;
  }

  li button {
    width: 100%;
    height: 24px;
    padding: 0 4px;
    border-radius: var(--radius);
  }

  li button:hover {
    background: var(--hover);
  }

  summary {
    width: fit-content;
    font-weight: 600;
    cursor: pointer;
  }

  pre {
    margin-top: 6px;
    padding: 8px 10px;
    border-radius: 8px;
    background: var(--sunken);
  }
</style>
