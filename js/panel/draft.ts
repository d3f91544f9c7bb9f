// The request being typed: its selection, its pictures, and its way to the daemon.
import type { Shot } from "../protocol.ts";
import type { Copied, Draft, Picture, Request, Selection, Submit, View } from "../wire.gen.ts";
import { MaxPictureMB, MaxPictures } from "../wire.gen.ts";
import { call } from "./daemon.ts";
import { showCard } from "./followed.ts";
import { tellPage } from "./page.ts";
import { state, update } from "./state.ts";
import { lang, reason, t } from "./strings.ts";
import { requireVisible, within } from "./visible.ts";

const SAVE_MS = 200;
const SELECTION_WAIT_MS = 10_000;
const SCREENSHOT_WAIT_MS = 1500;

/** What the picker has said of the element being asked about. */
interface Picked {
  serial: number;
  selection?: Selection;
  /** Set once the pick on screen is this selection's, and not the one before. */
  anchored?: boolean;
  screenshot?: Picture;
  /** Set once the screenshot has come, or has failed. */
  shot?: boolean;
  /** The request that was sent before its screenshot came. */
  sentAs?: string;
}

let picked: Picked = { serial: -1 };
let saveTimer: ReturnType<typeof setTimeout> | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Calls that change the daemon's draft go one at a time, so that a late save cannot revive a sent request. */
function inTurn<Result>(work: () => Promise<Result>) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

export const fail = (error: unknown) => update({ problem: reason(error) });

function draft(): Draft {
  const { origin, text, all, pick, pictures } = state;
  return {
    origin,
    text,
    all,
    pickId: pick?.id,
    pictures: picked.screenshot ? [picked.screenshot, ...pictures] : pictures,
  };
}

/** The daemon keeps one draft for a page: the request box's, or else a reply's. */
function unsent(): Draft {
  const [replyTo, text] = Object.entries(state.replies).findLast(([, text]) => text) ?? [];
  return text && !state.text && state.mode !== "composing" ? { origin: state.origin, text, replyTo } : draft();
}

export function save() {
  clearTimeout(saveTimer);
  saveTimer = undefined;
  // Until the first view, the daemon may hold a draft that we have not seen. After a failure the text is still on
  // screen, and is saved when the daemon is back.
  return inTurn(async () => state.view && call("draft", unsent())).catch(() => {});
}

export function edit(changes: Partial<typeof state>) {
  update(changes);
  saveTimer ??= setTimeout(save, SAVE_MS);
}

addEventListener("pagehide", () => saveTimer && call("draft", unsent(), true));

/** Takes up where the page was before it reloaded. A draft has a pick only while its box is open. */
export function restore({ draft: { text, replyTo, all, pictures = [] }, pick }: View) {
  if (replyTo) return update({ replies: { [replyTo]: text } });
  if (state.text) return;
  update({ text, pictures: pictures.filter(({ kind }) => kind === "reference") });
  if (!text || !pick || state.mode === "composing") return;
  picked = { serial: -1, screenshot: pictures.find(({ kind }) => kind === "before"), anchored: true, shot: true };
  update({ mode: "composing", pick, all });
}

export function compose() {
  if (state.sending) return;
  picked = { serial: -1 };
  update({ mode: "composing", problem: "" });
}

export function leave(mode: typeof state.mode = "following") {
  if (state.mode !== "composing") return update({ mode });
  update({ mode, pick: undefined, all: undefined, problem: "" });
  void save();
}

export function select(serial: number, selection: Selection) {
  // After Enter, the request keeps the element that it had.
  if (state.mode !== "composing" || (state.sending && (picked.selection || picked.anchored))) return;
  const mine = (picked = { serial, selection });
  update({ problem: "" });
  setAll();
  inTurn(() => anchor(mine)).catch(fail);
}

async function anchor(mine: Picked) {
  if (mine !== picked || !mine.selection) return;
  const current = () => mine === picked && state.mode === "composing";
  try {
    const pick = await call("select", { origin: state.origin, selection: mine.selection });
    mine.anchored = true;
    if (current()) edit({ pick });
  } catch (error) {
    if (current()) update({ pick: undefined });
    throw error;
  }
}

export function setAll(all?: boolean) {
  if (!all !== !state.all) tellPage({ type: "outline", all: !!all });
  edit({ all });
}

export async function screenshot({ serial, data, caveats }: Shot) {
  const mine = picked;
  if (serial !== mine.serial || mine.shot) return;
  if (!data) return void (mine.shot = true);
  const upload = () => call("upload", { kind: "before", data, caveats, id: mine.sentAs }).catch(() => undefined);
  const early = !mine.sentAs;
  mine.screenshot = await upload();
  mine.shot = true;
  if (early && mine.sentAs) await upload();
  else edit({});
}

function base64(file: File) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export function attach(files: Iterable<File>) {
  update({ problem: "" });
  for (const file of files) {
    inTurn(async () => {
      if (file.size > MaxPictureMB << 20) throw new Error(t("panel.largeImage", file.name, MaxPictureMB));
      if (state.pictures.length >= MaxPictures - 1) throw new Error(t("panel.manyImages", MaxPictures - 1));
      const picture = await call("upload", { kind: "reference", data: await base64(file) });
      edit({ pictures: [...state.pictures.filter(({ hash }) => hash !== picture.hash), picture] });
    }).catch(fail);
  }
}

let attempt = { about: "", key: "" };

/** A second try at the same request keeps its key: the first may have arrived with only its answer lost. */
export function submission(body: Omit<Submit, "key" | "lang" | "origin">): Submit {
  const about = JSON.stringify([body.text, body.pickId, body.replyTo]);
  if (about !== attempt.about) attempt = { about, key: crypto.randomUUID() };
  return { ...body, origin: state.origin, lang, key: attempt.key };
}

/** The draft as it would be sent, to the conversation that the panel names. */
export function outgoing(): Submit {
  const { view, pick } = state;
  return submission({ ...draft(), to: view?.pick?.id === pick?.id ? view?.target : undefined });
}

/** Shows the card of a request that was just sent. */
export function follow(request: Request) {
  attempt = { about: "", key: "" };
  showCard(request);
  void save();
}

/** Safari lets a click write only a clipboard item that was made at once, so the text goes in as a promise. */
export async function toClipboard(claim: Promise<Copied>) {
  const blob = claim.then(({ message }) => new Blob([message], { type: "text/plain" }));
  blob.catch(() => {});
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const [{ request, message }, written] = await Promise.all([
    claim,
    write().then(
      () => true,
      () => false,
    ),
  ]);
  if (!written) update({ uncopied: { ...state.uncopied, [request.id]: message } });
  return request;
}

/** Waits for what the user may have outrun: the selection, its check, and briefly its screenshot. */
async function ready() {
  await requireVisible();
  await within(SELECTION_WAIT_MS, () => picked.selection || picked.anchored || state.mode !== "composing");
  await within(SCREENSHOT_WAIT_MS, () => picked.shot);
  await inTurn(async () => picked.anchored || anchor(picked));
  if (!picked.anchored || !state.pick) throw new Error(t("panel.noSelection"));
}

async function hand(over: () => Promise<Request>) {
  if (state.sending) return;
  if (!state.text.trim()) return update({ problem: t("panel.empty") });
  update({ sending: true, problem: "" });
  try {
    const request = await over();
    picked.sentAs = request.id;
    tellPage({ type: "keep", id: request.pickId! });
    picked.screenshot = undefined;
    update({ mode: "following", text: "", pictures: [], pick: undefined, all: undefined });
    follow(request);
  } catch (error) {
    fail(error);
  }
  update({ sending: false });
}

export const send = () => hand(() => ready().then(() => inTurn(() => call("submit", outgoing()))));
export const copy = () => hand(() => toClipboard(ready().then(() => inTurn(() => call("copy", outgoing())))));
