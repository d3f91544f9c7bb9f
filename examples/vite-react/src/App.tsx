import { useState } from "react";
import { AccountMenu } from "./components/AccountMenu";
import { Card } from "./components/Card";
import { ContactDialog } from "./components/ContactDialog";
import { Button } from "./components/ui/button";
import { plans } from "./data/plans";

export function App() {
  const [yearly, setYearly] = useState(false);

  return (
    <div className="page">
      <header className="top">
        <span className="brand">Tidewatch</span>
        <AccountMenu />
      </header>

      <main>
        <section className="intro">
          <h1>Know before your users do</h1>
          <p>Uptime checks, alerts and status pages. Start free, and pay when you grow.</p>
          <div className="billing" role="group" aria-label="Billing period">
            <Button variant="ghost" aria-pressed={!yearly} onClick={() => setYearly(false)}>
              Monthly
            </Button>
            <Button variant="ghost" aria-pressed={yearly} onClick={() => setYearly(true)}>
              Yearly, 20% off
            </Button>
          </div>
        </section>

        <section className="plans" aria-label="Plans">
          {plans.map((plan) => (
            <Card key={plan.id} plan={plan} yearly={yearly} />
          ))}
        </section>

        <section className="contact">
          <p>More than 500 monitors, or an audit to pass?</p>
          <ContactDialog />
        </section>
      </main>

      <footer className="hint">
        Hold <kbd>Alt</kbd>, click anything on this page, and say what to change.
        <br />
        Or <kbd>Alt</kbd>+double-click a text and retype it: that needs no agent.
      </footer>
    </div>
  );
}
