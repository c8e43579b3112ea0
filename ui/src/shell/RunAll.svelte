<script lang="ts">
  import Play from '@lucide/svelte/icons/play';

  import { commands, type RoundReport } from '$api';
  import { task, useActions } from '$app';
  import { Button } from '$kit';

  import { t } from './messages';
  import RoundDialog from './RoundDialog.svelte';

  let report = $state.raw<RoundReport>();
  const round = task(async () => (report = await commands.runAll({})));
  useActions(
    () => t.general,
    () => [{ label: t.runAll, keys: ['mod+r'], icon: Play, enabled: !round.busy, run: round.run }],
  );
</script>

<div class="stack" title={t.runAllMeaning}>
  <Button icon={Play} busy={round.busy} onclick={round.run}>{t.runAll}</Button>
</div>
{#if report}<RoundDialog {report} onclose={() => (report = undefined)} />{/if}

<style>
  div {
    flex: none;
    margin: 0 2px 6px;
  }
</style>
