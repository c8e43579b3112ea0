<script lang="ts">
  import { untrack } from 'svelte';

  import { commands, type MirrorStatus } from '$api';
  import { Field, FormDialog } from '$kit';

  import { t } from './messages';
  import { announce, nameOf } from './work';

  let { pair, onclose }: { pair: MirrorStatus; onclose: () => void } = $props();
  let note = $state(untrack(() => pair.note) ?? '');
  const save = async () => announce(t.noteSaved, await commands.mirrorSetNote({ pair: nameOf(pair), note }));
</script>

<FormDialog title={pair.mirror} action={t.saveNote} {onclose} onsubmit={save}>
  <Field label={t.note} hint={t.noteHint}>
    <input data-autofocus placeholder={t.noteExample} bind:value={note} />
  </Field>
</FormDialog>
