<script lang="ts">
  import ArrowDownWideNarrow from '@lucide/svelte/icons/arrow-down-wide-narrow';

  import { useActions } from '$app';
  import { Button } from '$kit';

  import { t } from './messages';
  import { change, here } from './place.svelte';

  const byCost = $derived(here().order === 'dearest');
  const toggle = () => change({ order: byCost ? 'newest' : 'dearest' });

  useActions(
    () => t.title,
    () => [
      { label: byCost ? t.newestFirst : t.dearestFirst, keys: ['o'], icon: ArrowDownWideNarrow, run: toggle },
    ],
  );
</script>

<Button variant="ghost" icon={ArrowDownWideNarrow} aria-pressed={byCost} onclick={toggle}>
  {t.dearestFirst}
</Button>
