import { withAponta } from "aponta/next";

export default withAponta({ basePath: "/shop" });
