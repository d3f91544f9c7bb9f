import tailwind from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import aponta from "aponta/vite";

/** Answers /api/STATUS/... with that status and an empty list, and /api/never not at all. */
const api = {
  name: "api",
  configureServer({ middlewares }) {
    middlewares.use("/api", (request, response) => {
      const status = Number(request.url.split("/")[1]);
      if (request.url.includes("never")) return;
      response.writeHead(status, { "content-type": "application/json" }).end("[]");
    });
  },
};

export default { plugins: [api, react(), tailwind(), aponta()] };
