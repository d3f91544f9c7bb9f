import { Button } from "./Button.jsx";

export function Card(props) {
  return (
    <article>
      <h2>Edition 0</h2>
      <Button label="Compare" /> <Button label={`Choose ${props.plan}`} />
    </article>
  );
}
