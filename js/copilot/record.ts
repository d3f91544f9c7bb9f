// Reads the events of a Copilot conversation into the vocabulary.
import type { SessionEvent } from "@github/copilot-sdk/extension";
import { callMessage, stepMessage, userMessage } from "../link/messages.ts";
import { failure, interrupted, type Message, type ToolCall } from "../link/vocabulary.ts";
import { beginCall, endCall } from "./calls.ts";

type Handlers = Record<string, (event: SessionEvent) => void>;

/** The tools that wait for the user's answer. */
const askingTools = ["question", "plan_exit"];

export function keepRecord() {
  const messages: Message[] = [];
  const running = new Map<string | undefined, { call: ToolCall; message: Message }>();
  const state = { title: "", lastPrompt: "", retrying: undefined as string | undefined };
  /** No step has ended the latest prompt's turn yet. */
  let unfinished = false;
  let declined = false;

  function addStep({ id, timestamp }: SessionEvent, step: Parameters<typeof stepMessage>[2]): void {
    messages.push(stepMessage(id, Date.parse(timestamp), step));
    unfinished = step.finish === "tool-calls";
    state.retrying = undefined;
  }

  function addPrompt({ id, timestamp, data }: SessionEvent): void {
    unfinished = true;
    // Copilot adds prompts of its own, such as a skill's text.
    if (data.isAutopilotContinuation || (data.source && data.source !== "user")) return;
    declined = false;
    state.lastPrompt = data.content ?? "";
    messages.push(userMessage(id, Date.parse(timestamp), state.lastPrompt));
  }

  function addCall(event: SessionEvent): void {
    const call = beginCall(event);
    const message = callMessage(call);
    running.set(call.callID, { call, message });
    messages.push(message);
  }

  function completeCall(event: SessionEvent): void {
    const begun = running.get(event.data.toolCallId);
    running.delete(event.data.toolCallId);
    if (!begun) return;
    endCall(begun.call, event);
    begun.message.info.time.completed = Date.parse(event.timestamp);
  }

  /** Some turns end at a tool, as when a plan is accepted. Only a declined prompt makes that a cancellation. */
  function settle(event: SessionEvent): void {
    running.clear();
    if (event.data.aborted) addStep(event, { error: interrupted });
    else if (unfinished && !declined) addStep(event, { finish: "stop" });
  }

  const ofAnyAgent: Handlers = {
    "tool.execution_start": addCall,
    "tool.execution_complete": completeCall,
    "permission.completed": ({ data }) => void (declined = !data.result?.kind?.startsWith("approved")),
  };
  const ofMainAgent: Handlers = {
    ...ofAnyAgent,
    "user.message": addPrompt,
    "assistant.message": (event) => {
      const { content, reasoningText, toolRequests } = event.data;
      addStep(event, {
        text: content,
        thought: Boolean(reasoningText),
        finish: toolRequests?.length ? "tool-calls" : "stop",
      });
    },
    "session.task_complete": (event) => addStep(event, { text: event.data.summary, finish: "stop" }),
    "session.error": (event) => addStep(event, { error: failure(event.data.message ?? "") }),
    abort: (event) => void (unfinished && addStep(event, { error: interrupted })),
    "session.idle": settle,
    "model.call_failure": ({ data }) => void (state.retrying = data.errorMessage),
    "session.title_changed": ({ data }) => void (state.title = data.title ?? ""),
  };

  return {
    messages,
    state,
    asks: () => [...running.values()].some(({ call }) => askingTools.includes(call.tool)),

    /** Reports whether the event is one that we know. */
    take(event: SessionEvent): boolean {
      const handlers = event.agentId ? ofAnyAgent : ofMainAgent;
      if (!Object.hasOwn(handlers, event.type)) return false;
      handlers[event.type]?.(event);
      return true;
    },
  };
}
