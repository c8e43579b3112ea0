<script lang="ts">
  import { words } from '$app';
</script>

<p class="muted" role="status" aria-busy="true">{words.loading}</p>

<style>
  /* Most answers come before this would be noticed, and then it would only flicker. */
  p {
    margin: auto;
    padding: 32px;
    text-align: center;
    animation: wait 0.3s steps(1);
  }

  @keyframes wait {
    from {
      opacity: 0;
    }
  }
</style>
