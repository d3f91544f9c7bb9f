// The commands, for opencode 2. What is read goes to the daemon in the forms of opencode's HTTP API, since the daemon
// also reads those from the background service.
import { type Arguments, type Commands, contentOf, type Prompt, Refusal } from "../../link/vocabulary.ts";
import type { Context, Entry, Model } from "./api.ts";
import type { Screen } from "./screen.ts";

const statuses: Record<string, number> = { SessionNotFoundError: 404, InvalidRequestError: 400 };

function refuse(error: { _tag?: string; message?: string }, otherwise = 0): never {
  throw new Refusal(error.message ?? String(error), statuses[error._tag ?? ""] ?? otherwise);
}

const modelOf = ({ model, variant }: Prompt): Model | undefined =>
  model && { providerID: model.providerID, id: model.modelID, variant };

const nameOf = (model?: Model) => `${model?.providerID}/${model?.id}#${model?.variant ?? "default"}`;

/** Leaves out pictures and the output of tools. */
const withoutBulk = (entry: Entry): Entry => ({
  ...entry,
  files: undefined,
  content: entry.content?.map((part) => ({ ...part, state: part.state && { ...part.state, content: undefined } })),
});

export function commandsFor({ client, data }: Context, screen: Screen): Commands {
  /** A mode or model that is picked on screen takes effect only when the terminal sends a prompt, so do as it does. */
  async function applyChoice(sessionID: string, body: Prompt): Promise<void> {
    // A conversation that was just made may not be in the terminal's state yet.
    const stored = data.session.get(sessionID) ?? (await client.session.get({ sessionID }));
    const model = modelOf(body);
    if (stored.agent !== body.agent) await client.session.switchAgent({ sessionID, agent: body.agent });
    if (model && nameOf(stored.model) !== nameOf(model)) await client.session.switchModel({ sessionID, model });
  }

  async function prompt({ session, body }: Arguments): Promise<void> {
    if (!session || !body?.agent) throw new Refusal("a prompt needs a conversation and a mode", 400);
    await applyChoice(session, body).catch((error) => refuse(error, 400));
    const { text, pictures } = contentOf(body);
    const files = pictures.map(({ url, filename }) => ({ uri: url, name: filename }));
    // A change of mode leaves a reminder for the model. A queued message would let that run first, as a turn of its own.
    await client.session
      .prompt({ sessionID: session, id: body.messageID, text, files, delivery: "steer" })
      .catch(refuse);
  }

  async function create({ directory, body }: Arguments): Promise<{ id: string }> {
    const choice = body && { agent: body.agent, model: modelOf(body) };
    const { id } = await client.session.create({ ...choice, location: { directory } }).catch(refuse);
    screen.open(id);
    return { id };
  }

  async function messages({ session, limit, cursor }: Arguments): Promise<object> {
    const page = await client.message.list({ sessionID: session, limit, cursor }).catch(refuse);
    return { ...page, data: page.data.map(withoutBulk) };
  }

  return {
    screen: screen.lookWithChoice,
    sessions: ({ directory, limit }) => client.session.list({ directory, limit, parentID: null }).catch(refuse),
    status: async () => ({ data: await client.session.active().catch(refuse) }),
    permissions: ({ directory }) => client.permission.request.list({ location: { directory } }).catch(refuse),
    questions: ({ directory }) => client.form.list({ location: { directory } }).catch(refuse),
    messages,
    create,
    prompt,
    abort: async ({ session }) => void (await client.session.interrupt({ sessionID: session }).catch(refuse)),
  };
}
