<script>
  import Shop from "../Shop.svelte";
</script>

<Shop />
