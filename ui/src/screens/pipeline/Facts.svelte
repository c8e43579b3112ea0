<script lang="ts">
  /** Names with their values. Those with no value are left out. */
  let { facts }: { facts: [name: string, value: string | null | undefined | false][] } = $props();
</script>

<dl>
  {#each facts.filter(([, value]) => value) as [name, value] (name)}
    <div>
      <dt class="muted small">{name}</dt>
      <dd class="number">{value}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 28px;
    overflow-wrap: anywhere;
  }
</style>
