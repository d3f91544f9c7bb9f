<script>
  import Title from "./Title.svelte";

  const { title, children, ...rest } = $props();
</script>

<section style="padding: 8px">
  <Title {...rest} text={title} level={2} />
  <Title text="Tinted" --tint="red" />
  {@render children()}
</section>
