export interface Options {
  /** The folder that source paths start from. Default: the git work tree, else the workspace or app folder. */
  root?: string;
  /** The daemon's port on 127.0.0.1. Default: the one it had last time, or any free one. */
  port?: number;
  /** With "external" the plugin starts no daemon, and the page looks for one on `port`. Default: "auto". */
  daemon?: "auto" | "external";
  /** Further origins that may show the panel, such as a proxy's: `["https://app.test"]`. */
  origins?: string[];
  /** Default: the browser's language in the page, and the system's in the terminal. */
  lang?: "en" | "pt";
  /** The keys that turn picking on. Default: "Alt+A". */
  shortcut?: string;
  /** The key to hold for picking, or false for none. Default: "Alt". */
  modifier?: "Alt" | "Ctrl" | "Meta" | false;
  /** The round button's corner, or false to hide it. Default: a corner where it covers no control. */
  button?: "bottom-right" | "bottom-left" | "top-right" | "top-left" | false;
}
