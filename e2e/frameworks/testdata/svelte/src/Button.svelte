<script>
  let { label } = $props();
</script>

<button type="button">{label}</button>

<style>
  button {
    color: rgb(200, 0, 0);
  }
</style>
