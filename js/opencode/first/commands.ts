// The commands, for opencode 1. Its own answers are in the right forms.
import { type Arguments, type Commands, Refusal } from "../../link/vocabulary.ts";
import type { Api, Reply, Session } from "./api.ts";
import type { Screen } from "./screen.ts";

async function dataOf(reply: Promise<Reply>): Promise<unknown> {
  const { data, error, response } = await reply;
  if (response?.ok) return data;
  throw new Refusal(error?.data?.message ?? JSON.stringify(error), response?.status ?? 0);
}

export function commandsFor({ client }: Api, screen: Screen): Commands {
  const scope = ({ session, directory }: Arguments) => ({ sessionID: session, directory });
  return {
    screen: () => ({ ...screen.look(), ...screen.choice() }),
    agents: (args) => dataOf(client.app.agents(scope(args))),
    session: (args) => dataOf(client.session.get(scope(args))),
    sessions: ({ directory, limit }) => dataOf(client.session.list({ directory, limit, roots: true })),
    status: (args) => dataOf(client.session.status(scope(args))),
    permissions: (args) => dataOf(client.permission.list(scope(args))),
    questions: (args) => dataOf(client.question.list(scope(args))),
    messages: (args) => dataOf(client.session.messages({ ...scope(args), limit: args.limit })),
    abort: (args) => dataOf(client.session.abort(scope(args))),
    async create(args) {
      const session = (await dataOf(client.session.create(scope(args)))) as Session;
      screen.open(session.id);
      return session;
    },
    prompt(args) {
      // Only these fields: `tools`, for one, would replace the conversation's permission rules.
      const { messageID, agent, model, variant, parts } = args.body ?? {};
      return dataOf(client.session.promptAsync({ ...scope(args), messageID, agent, model, variant, parts }));
    },
  };
}
