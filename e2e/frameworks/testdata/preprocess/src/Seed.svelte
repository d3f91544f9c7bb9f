<script lang="ts">
  interface Props {
    name: string;
  }

  const { name }: Props = $props();
</script>

<p>{name}</p>
