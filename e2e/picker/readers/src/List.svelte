<script>
  import Box from "./Box.svelte";
</script>

{#each [1, 2, 3] as id (id)}
  <Box title="Box {id}">
    {#if id}<em>Lent {id}</em>{/if}
  </Box>
{/each}
