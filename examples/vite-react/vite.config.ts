import react from "@vitejs/plugin-react";
import aponta from "aponta/vite";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react(), aponta()],
});
