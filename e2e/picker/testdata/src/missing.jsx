import { memo, useState } from "react";
import { createRoot } from "react-dom/client";

const DeleteUser = memo(
  ({ self }) => (self ? null : <button>Delete</button>),
  () => true,
);
const Guard = ({ children }) => children;
const Mark = () => <i />;
const Cell = ({ children }) => <p style={{ height: 40 }}>{children}</p>;
const Button = ({ children, onClick }) => (
  <button onClick={onClick}>
    <span>{children}</span>
  </button>
);

function Steps() {
  const [step, setStep] = useState(0);
  const next = () => setStep(step + 1);
  if (step === 0) return <Button onClick={next}>Start</Button>;
  if (step === 1)
    return (
      <div>
        <h2 onPointerDown={next}>Press</h2>
      </div>
    );
  if (step === 2) return <Button onClick={next}>Continue</Button>;
  if (step === 3) return <Button onClick={next}>Finish</Button>;
  return <h3>Done</h3>;
}

createRoot(document.getElementById("root")).render(
  <main>
    <Cell icon={<Mark />} session={null} layout="centered" align="items-start item" isOpen>
      <Guard>
        <DeleteUser self />
      </Guard>
      <Mark />
    </Cell>
    <Steps />
    <input type="hidden" value="true" />
    <input defaultValue="item" />
  </main>,
);
