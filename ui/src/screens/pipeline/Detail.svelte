<script lang="ts">
  import type { Snippet } from 'svelte';

  import { Pane } from '$kit';

  import { t } from './messages';

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<Pane label={t.details} data-detail>
  <h2>{title}</h2>
  {@render children()}
</Pane>
