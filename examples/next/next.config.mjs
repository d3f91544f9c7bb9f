import { withAponta } from "aponta/next";

const config = {
  reactStrictMode: true,
};

export default withAponta(config);
