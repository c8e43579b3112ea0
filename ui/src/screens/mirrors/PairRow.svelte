<script lang="ts">
  import Inbox from '@lucide/svelte/icons/inbox';

  import type { MirrorStatus } from '$api';
  import { format } from '$app';

  import { stateLooks, stateText } from './looks';
  import { t } from './messages';

  let { pair }: { pair: MirrorStatus } = $props();
  const { tone, icon: Icon } = $derived(stateLooks[pair.state]);
</script>

<div class="row" title={pair.mirror}>
  <span class="row mark" data-tone={tone}><Icon /></span>
  <b class="grow clip path">
    <bdi><span class="muted">{format.folder(pair.mirror)}</span>{format.fileName(pair.mirror)}</bdi>
  </b>
  {#if pair.proposal_id}<Inbox class="muted" role="img" aria-label={t.inReview} />{/if}
</div>
<div class="about muted small">
  <div class="clip path" title={pair.source}><bdi>{t.follows(pair.source)}</bdi></div>
  <div class="clip">
    {pair.state === 'in_step' && pair.source_is_behind ? t.sourceBehind : stateText(pair)}
  </div>
</div>

<style>
  /* The end of a long path tells more than its start. */
  .path {
    direction: rtl;
    text-align: left;
  }

  .mark {
    flex: none;
    color: var(--tone);
  }

  .about {
    margin: 1px 0 0 23px;
  }
</style>
