// The Chat Completions dialect of the scripted model.
import { callsOf, sendEvents } from "./model.mjs";

let calls = 0;

/** A tool whose input is free text, such as a patch, gets it as it is. */
const toolCall = ([name, input], index) => ({
  index,
  id: `call_${++calls}`,
  type: "function",
  function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
});

const chunk = (delta, finish = null) => ({ choices: [{ index: 0, delta, finish_reason: finish }] });

const textOf = ({ content }) =>
  typeof content === "string" ? content : content.map((part) => part.text ?? "").join("");

/** `toolOf(step)` gives the agent's own `[name, input]` for a step, or nothing if the step calls no tool. */
export const chatCompletions = (toolOf) => ({
  parse(_url, body) {
    if (!body.tools) return undefined;
    const last = body.messages.findLastIndex((message) => message.role === "user");
    return {
      prompt: textOf(body.messages[last]),
      step: body.messages.slice(last).filter((message) => message.role === "tool").length,
    };
  },
  reply(response, step = { say: "Scripted title" }) {
    const thinking = step.think ? [chunk({ reasoning_content: step.think })] : [];
    const tools = callsOf(step).map(toolOf).filter(Boolean);
    const answer = tools.length
      ? [chunk({ tool_calls: tools.map(toolCall) }), chunk({}, "tool_calls")]
      : [chunk({ content: step.say }), chunk({}, "stop")];
    sendEvents(response, [...thinking, ...answer, "[DONE]"]);
  },
});
