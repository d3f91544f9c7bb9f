import { Toggle } from "./Toggle";

const regions = [
  { id: "gru", city: "São Paulo", latency: 18 },
  { id: "fra", city: "Frankfurt", latency: 24 },
  { id: "nrt", city: "Tokyo", latency: 31 },
];

function Region({ city, latency }) {
  return (
    <li className="region">
      <strong>{city}</strong>
      <span>{latency} ms</span>
      <Toggle />
    </li>
  );
}

export default function Page() {
  return (
    <main>
      <h1>Where should we check from?</h1>
      <p>The rows are server components and the buttons are client components. Alt+click either.</p>
      <ul>
        {regions.map(({ id, city, latency }) => (
          <Region key={id} city={city} latency={latency} />
        ))}
      </ul>
    </main>
  );
}
