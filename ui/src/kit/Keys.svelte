<script lang="ts">
  import { messages } from '$app';

  import { caps } from '../app/keys';

  let { keys }: { keys: string } = $props();
  const names = messages<Partial<Record<string, string>>>(
    {},
    { Space: 'Espacio', Home: 'Inicio', End: 'Fin', PgDn: 'AvPág', PgUp: 'RePág' },
  );
</script>

<span>
  {#each caps(keys) as cap, index (index)}<kbd>{names[cap] ?? cap}</kbd>{/each}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    gap: 2px;
  }

  kbd {
    min-width: 17px;
    padding: 0 4px;
    border: 1px solid var(--key-line, var(--line-strong));
    border-radius: 4px;
    color: var(--key-text, var(--muted));
    font: 500 10.5px/15px var(--sans);
    text-align: center;
  }
</style>
