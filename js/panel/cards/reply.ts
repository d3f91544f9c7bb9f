import type { Card } from "../../wire.gen.ts";
import { call } from "../daemon.ts";
import { submission } from "../send.ts";
import { replaceCard } from "./Again.tsx";

/** The daemon gives a reply its element, its conversation, its picture and, for a fix, the card's errors. */
export async function reply(to: Card, text: string, fix?: boolean) {
  replaceCard(to, await call("submit", submission({ text, replyTo: to.id, fix })));
}
