// Whether a Copilot conversation is at work, and whether it waits for a permission.
import type { Session, SessionEvent } from "@github/copilot-sdk/extension";
import type { Waiting } from "../link/conversation.ts";

const askEveryMs = 200;

/** Copilot tells an extension of a permission prompt only if that is to answer it, so the list is asked for. */
export async function watchWork({ rpc }: Session, changed: () => void) {
  let busy = (await rpc.metadata.activity()).hasActiveWork;
  let pending: { requestId: string; request: { toolCallId?: string } }[] = [];
  /** An answer that was asked for before the latest change may be out of date. */
  let changes = 0;

  async function ask(): Promise<void> {
    const before = changes;
    const [{ items }, { hasActiveWork }] = await Promise.all([
      rpc.permissions.pendingRequests(),
      rpc.metadata.activity(),
    ]);
    if (changes !== before || (items.length === pending.length && hasActiveWork)) return;
    pending = items;
    busy = hasActiveWork;
    changed();
  }

  function take({ type, data, agentId }: SessionEvent): void {
    if (type === "permission.completed") pending = pending.filter(({ requestId }) => requestId !== data.requestId);
    else if (type === "user.message" || type === "assistant.turn_start") busy = true;
    else if (type === "session.idle" && !agentId) busy = false;
    else return;
    changes++;
  }

  // A failed call changes nothing, and the next one follows soon.
  setInterval(() => busy && ask().catch(() => {}), askEveryMs).unref();
  return {
    take,
    busy: () => busy,
    permissions: (): Waiting[] =>
      (busy ? pending : []).map(({ request }) => ({ kind: "permission", callID: request.toolCallId })),
  };
}
