<script>
  import Button from "./Button.svelte";

  let { plan } = $props();
</script>

<article>
  <h2>Edition 0</h2>
  <Button label="Compare" /> <Button label="Choose {plan}" />
</article>
