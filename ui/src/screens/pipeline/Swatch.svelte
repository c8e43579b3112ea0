<script lang="ts">
  /** `colour` names a variable of `theme.css`. */
  let { colour }: { colour: string } = $props();
</script>

<i style:background="var(--{colour})"></i>

<style>
  i {
    display: inline-block;
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 2px;
  }
</style>
