export default function Late(props) {
  return <aside>{props.note}</aside>;
}
