import { createRoot } from "react-dom/client";

const Badge = ({ children }) => <em>{children}</em>;

function Plan({ perks }) {
  return (
    <article>
      Own words
      <Badge>Popular</Badge>
      <ul>
        {perks.map((perk) => (
          <li key={perk}>{perk}</li>
        ))}
      </ul>
    </article>
  );
}

createRoot(document.getElementById("root")).render(
  <main>
    <Plan perks={["Backups", "Alerts"]} />
    <button id="close">
      <span aria-hidden="true">×</span>
      <span className="spoken">Close the plan</span>
    </button>
    <input id="coupon" placeholder="Coupon code" title="From your letter" maxLength={12} data-owner="Ada" disabled />
    <input id="volume" type="range" min="10" max="1000" step="5" defaultValue="1000" />
    {Array.from({ length: 30 }, (_, index) => (
      <i key={index} />
    ))}
  </main>,
);
