function Title(props) {
  return <b>{props.text}</b>;
}

export function Box(props) {
  return (
    <section style="padding: 8px">
      <Title text={props.title} />
      <small>Fixed</small>
      {props.children}
    </section>
  );
}
