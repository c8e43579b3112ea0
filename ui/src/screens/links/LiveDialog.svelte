<script lang="ts">
  import Zap from '@lucide/svelte/icons/zap';
  import { VList } from 'virtua/svelte';

  import { commands, type HeldLinks, type LinkHold } from '$api';
  import { format, query, words } from '$app';
  import { Badge, Button, Dialog, Loaded, Notice } from '$kit';

  import { t } from './messages';

  let { onclose, onconfirm }: { onclose: () => void; onconfirm: (andWrite: boolean) => void } = $props();
  const ROW_HEIGHT = 30;
  const ROWS = 7;
  const preview = query(() => commands.livePreview());
  const hasWork = $derived(!!preview.value && preview.value.written.length + preview.value.unseen > 0);

  const name = (path: string) => format.fileName(path).replace(/\.md$/, '');
  const tally = (held: HeldLinks[]) =>
    (Object.keys(t.hold) as LinkHold[])
      .map((hold) => ({ hold, pages: held.filter(({ why }) => why === hold).length }))
      .filter(({ pages }) => pages > 0);
</script>

<Dialog title={t.liveTitle} width={780} {onclose}>
  <p class="muted">{t.liveBody}</p>
  <Loaded query={preview}>
    {#snippet children({ written, held, unseen, model })}
      <p>
        <b>{t.wouldWrite(written.length)}.</b>
        {#if written.length > 0 && written.every(({ author }) => author.by !== 'model')}{t.noModelChose}{/if}
      </p>
      {#if written.length > 0}
        <div class="card">
          <div class="write head muted small">
            <span>{t.page}</span><span>{t.title}</span><span>{t.chosenBy}</span>
          </div>
          <VList
            data={written}
            getKey={({ page }) => page}
            tabindex={0}
            style="height: {Math.min(written.length, ROWS) * ROW_HEIGHT}px"
          >
            {#snippet children({ page, links, author })}
              <div class="write" style:min-height="{ROW_HEIGHT}px">
                <span class="clip" title={page}>{name(page)}</span>
                <span class="small" title={links.join('\n')}>{links.map(name).join(', ')}</span>
                <span class="clip muted small">{author.by === 'model' ? author.model : t.ranker}</span>
              </div>
            {/snippet}
          </VList>
        </div>
      {/if}
      {#if model && unseen > 0}
        <Notice tone="warn">
          {t.unseen(model.model, unseen)}
          {#if model.cost_usd !== null}{t.about(format.dollars(model.cost_usd))}{/if}
        </Notice>
      {/if}
      {#if held.length > 0}
        <p class="row wrap">
          {t.held(held.length)}
          {#each tally(held) as { hold, pages } (hold)}
            <Badge>{t.hold[hold]}: {format.number(pages)}</Badge>
          {/each}
        </p>
      {/if}
    {/snippet}
  </Loaded>
  {#snippet footer()}
    <Button data-autofocus="" onclick={onclose}>{words.cancel}</Button>
    <Button
      variant={hasWork ? 'plain' : 'primary'}
      disabled={!preview.value}
      onclick={() => onconfirm(false)}
    >
      {t.goLive}
    </Button>
    {#if hasWork}
      <Button variant="primary" icon={Zap} onclick={() => onconfirm(true)}>{t.goLiveAndWrite}</Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .card {
    flex: none;
  }

  .write {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) 120px;
    align-items: baseline;
    gap: 12px;
    padding: 5px 10px;
  }

  .head {
    border-bottom: 1px solid var(--line);
  }
</style>
