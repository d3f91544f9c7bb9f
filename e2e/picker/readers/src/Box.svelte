<script>
  const { title, children } = $props();
</script>

<section style="padding: 8px">
  <b>{title}</b>
  {@render children()}
</section>
