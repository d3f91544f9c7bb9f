import { Card } from "./Card.jsx";

export function Shop() {
  return (
    <main>
      {["starter", "pro", "team"].map((plan) => (
        <Card key={plan} plan={plan} />
      ))}
    </main>
  );
}
