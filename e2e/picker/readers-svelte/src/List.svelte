<script>
  import { onMount } from "svelte";
  import Box from "./Box.svelte";
  import Title from "./Title.svelte";

  const counted = (value) => ((globalThis.runs = (globalThis.runs ?? 0) + 1), value);
  let plans = $state([{ id: "starter" }, { id: "pro" }]);
  let ready = $state(false);
  onMount(() => (ready = true));
</script>

<button onclick={() => (plans = [{ id: "team" }, ...plans.toReversed()])}>{ready ? "Running" : "Loading"}</button>
{#each plans as plan (plan.id)}
  <Box {...{ get wide() { return counted(ready); }, ready }} title="Box {plan.id}" tone="calm">
    <Title text="Lent {plan.id}" level={3} />
  </Box>
{/each}
<ul>
  {#each plans as plan (plan.id)}
    <li style="padding: 8px">{#if ready}<i>Row {plan.id}</i>{/if} <Title text="Cell {plan.id}" /></li>
  {/each}
</ul>
{#each plans as plan}<u>Unkeyed {plan.id}</u>{/each}
{#each plans as plan (plan)}<s>Object {plan.id}</s>{/each}
