<script lang="ts">
  import { commands } from '$api';
  import { Field, FormDialog } from '$kit';

  import DocumentField from './DocumentField.svelte';
  import { t } from './messages';
  import { announce, type Named } from './work';

  let { onclose, onadded }: { onclose: () => void; onadded: (pair: Named) => void } = $props();
  let source = $state('');
  let mirror = $state('');
  let note = $state('');
  // One list is always open, so that the dialog keeps its height and no button moves under the pointer.
  let listed = $state<keyof Named>('source');
  let mirrorField = $state<HTMLInputElement>();
  let noteField = $state<HTMLInputElement>();

  async function add() {
    const update = await commands.mirrorAdd({ source: source.trim(), mirror: mirror.trim(), note });
    announce(t.added(update.mirror, update.source), update);
    onadded(update);
  }
</script>

<FormDialog
  title={t.addTitle}
  action={t.add}
  width={540}
  disabled={!source.trim() || !mirror.trim()}
  {onclose}
  onsubmit={add}
>
  <p class="muted">{t.addMeaning}</p>
  <DocumentField
    first
    label={t.source}
    bind:value={source}
    open={listed === 'source'}
    onfocus={() => (listed = 'source')}
    onchosen={() => mirrorField?.focus()}
  />
  <DocumentField
    label={t.mirror}
    except={source}
    bind:value={mirror}
    bind:input={mirrorField}
    open={listed === 'mirror'}
    onfocus={() => (listed = 'mirror')}
    onchosen={() => noteField?.focus()}
  />
  <Field label={t.note} hint={t.noteHint}>
    <input placeholder={t.noteExample} bind:value={note} bind:this={noteField} />
  </Field>
</FormDialog>
