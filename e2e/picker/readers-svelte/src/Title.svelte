<script>
  const { text } = $props();
</script>

<b>{text}</b>
