import type { Plan } from "../data/plans";
import { Button } from "./ui/button";

export function Card({ plan, yearly }: { plan: Plan; yearly: boolean }) {
  const price = yearly ? plan.monthly * 0.8 : plan.monthly;

  return (
    <article className={plan.popular ? "card card-popular" : "card"}>
      {plan.popular && <span className="badge">Most popular</span>}
      <h2>{plan.name}</h2>
      <p className="summary">{plan.summary}</p>
      <p className="price">
        <strong>${price}</strong> a month
      </p>
      <ul className="features">
        {plan.features.map((feature) => (
          <li key={feature}>{feature}</li>
        ))}
      </ul>
      <Button variant={plan.popular ? "primary" : "outline"}>Choose {plan.name}</Button>
    </article>
  );
}
