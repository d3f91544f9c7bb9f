import { Children, cloneElement, Component, forwardRef, lazy, memo } from "react";

export const Plain = memo(function Plain({ words }) {
  return <p>{words}</p>;
});

export const Compared = memo(
  forwardRef(({ words }, ref) => <p ref={ref}>{words}</p>),
  () => true,
);

export const Late = lazy(async () => ({ default: ({ words }) => <p>{words}</p> }));

export class Classic extends Component {
  state = { step: 2 };
  render() {
    return <p>{this.props.words}</p>;
  }
}

export function Tabs({ children }) {
  return <div>{Children.map(children, (child, index) => cloneElement(child, { active: !index, ref: () => {} }))}</div>;
}

export function Tab({ label }) {
  return <span>{label}</span>;
}

export function Pair() {
  return (
    <>
      <h3>First of a pair</h3>
      <h4>Second of a pair</h4>
    </>
  );
}
