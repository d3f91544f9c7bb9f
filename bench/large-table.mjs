/** The source of a React page that has this many elements, in one table. */
export const largeTable = (elements) => `import { createRoot } from "react-dom/client";

const Cell = ({ children }) => <td style={{ padding: "0 60px" }}><span>{children}</span></td>;
const Row = ({ id }) => <tr><Cell>Row {id}</Cell><Cell>{id * 7}</Cell></tr>;
const Table = () => <table><tbody>{Array.from({ length: ${elements / 5} }, (_, id) => <Row key={id} id={id} />)}</tbody></table>;

createRoot(document.getElementById("root")).render(<main style={{ overflowX: "auto" }}><Table /></main>);`;
