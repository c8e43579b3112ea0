<script lang="ts">
  import Table from '@lucide/svelte/icons/table-2';

  import { Button } from '$kit';

  import { t } from './messages';

  let { on = $bindable() }: { on: boolean } = $props();
</script>

<Button small variant="ghost" icon={Table} label={t.asTable} aria-pressed={on} onclick={() => (on = !on)} />
