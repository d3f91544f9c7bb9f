<script>
  import { onMount } from "svelte";
  import Card from "./Card.svelte";

  let ready = $state(false);
  onMount(() => (ready = true));
</script>

<main>
  <p>{ready ? "Running" : "Loading"}</p>
  {#each ["starter", "pro", "team"] as plan (plan)}
    <Card {plan} />
  {/each}
</main>
