export function Button(props) {
  return <button type="button">{props.label}</button>;
}
