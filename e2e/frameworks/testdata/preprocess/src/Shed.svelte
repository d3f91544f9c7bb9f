<style lang="scss">
  $leaf: green;

  // Shared by the headings
  @mixin tint($colour) {
    color: $colour;
  }

  h2 { @include tint($leaf); }
</style>

<script lang="ts">
  import Seed from "./Seed.svelte";

  interface Tool {
    name: string;
  }

  const tools: Tool[] = [{ name: "Rake" }, { name: "Hoe" }];
  let clicks = $state(0);
</script>

<button onclick={() => clicks++}>Running {clicks}</button>
<h2>Roots</h2>
<h2>Beans</h2>
<h2>Greens</h2>
<h2>Squash</h2>
<h2>Onions</h2>
<h2>Berries</h2>
<h2>Herbs</h2>
<Seed name="Tomato" />
<Seed name="Pepper" />
{#each tools as tool (tool.name)}
  <section><b>{tool.name}</b></section>
{/each}
<!-- banner -->
