// Runs in a Next page, before hydration.
import type { start } from "../../picker/index.ts";

export interface NextPage {
  picker: Parameters<typeof start>[0];
  /** The path of the dev server's hot-update socket. */
  updates: string;
}

interface Update {
  /** Next 15 calls it `action`. */
  type?: string;
  action?: string;
  errors?: { message: string; moduleName?: string }[];
}

const page: NextPage = JSON.parse(process.env.APONTA_PAGE!);

void import("../../picker/index.ts").then(({ start }) => {
  const picker = start(page.picker);
  // Next offers no hook for build errors, but tells them to every socket.
  new WebSocket(new URL(page.updates, location.href).href.replace(/^http/, "ws")).onmessage = ({ data }) => {
    const { type, action = type, errors }: Update = typeof data === "string" ? JSON.parse(data) : {};
    if (action !== "built" && action !== "sync") return;
    const error = errors?.[0];
    picker.buildError(error && `${error.moduleName ?? ""}\n${error.message}`.trim());
  };
});
