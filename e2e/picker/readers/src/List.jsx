import { Box } from "./Box.jsx";

export function List() {
  return [1, 2, 3].map((id) => (
    <Box key={id} title={`Box ${id}`}>
      <em>Lent {id}</em>
    </Box>
  ));
}
