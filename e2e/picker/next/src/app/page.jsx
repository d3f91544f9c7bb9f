import Image from "next/image";
import Link from "next/link";
import { Check } from "icons";
import { Absent, Counter, Trigger } from "./client.jsx";
import styles from "./page.module.css";

const square = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='24' height='24'/%3E";

function Button({ children }) {
  const Comp = "button";
  return <Comp type="button">{children}</Comp>;
}

async function Row({ name }) {
  return (
    <li className={styles.row}>
      <b className={styles.price}>Row {name}</b>
      <Button>Buy {name}</Button>
      <Button>Save {name}</Button>
      <Counter label={`Count ${name}`} />
      <Absent />
    </li>
  );
}

export default function Page() {
  return (
    <main>
      <ul>
        {["one", "two", "three"].map((name) => (
          <Row key={name} name={name} />
        ))}
      </ul>
      <Link href="/">A link</Link>
      <Check />
      <Trigger>
        <Counter label="Cloned" />
      </Trigger>
      <Image src={square} alt="" width={24} height={24} />
    </main>
  );
}
