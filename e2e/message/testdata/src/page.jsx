import { Control, themed } from "kit";
import { Children, Fragment } from "react";
import { Field, FieldLabel } from "./ui/form.jsx";
import { Button, Divider, Label, Sheet, Tab } from "./ui/wrappers.jsx";

const Remove = ({ id }) => <Button title={`Remove ${id}`}>Remove</Button>;

const Themed = themed(Label);

const Portrait = ({ name }) => <abbr>{name[0]}</abbr>;

const Role = ({ children }) => <small>{children}</small>;

const Cells = ({ children }) => Children.map(children, (child) => <dd key={child.props.id}>{child}</dd>);

export const Page = () => (
  <main>
    <h1>Orchard</h1>
    <Tab>Trees</Tab>
    <Tab>Tools</Tab>
    <Divider />
    <Field render={() => <FieldLabel>Height</FieldLabel>} />
    <Control render={() => <output>Ripe</output>} />
    <Remove id="all" />
    <Themed>Soil</Themed>
    <Cells>
      <em id="price">Cheap</em>
    </Cells>
    <Button style={{ position: "relative" }}>
      Water
      <span style={{ position: "absolute", inset: 0, pointerEvents: "none" }} />
    </Button>
    <a href="/ana">
      <Portrait name="Zoe" />
      <Role>Gardener</Role>
    </a>
    <Button aria-label="Prune">
      <img alt="" width="20" height="20" />
    </Button>
    <ul>
      {["pear", "plum"].map((fruit) => (
        <li key={fruit}>
          <svg width="20" height="20">
            <title>Basket</title>
            <rect width="20" height="20" />
          </svg>
        </li>
      ))}
    </ul>
    {["may", "june"].map((month) => (
      <Fragment key={month}>
        <time>Pick</time>
        <br />
      </Fragment>
    ))}
    <Sheet>
      <p>Harvest</p>
    </Sheet>
  </main>
);
