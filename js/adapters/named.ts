// How the host reaches the conversations that it has named.
import { type Conversations, impose, named } from "./conversations.js";
import type { NamedContext, NamedConversations } from "./options.js";
import type { Conversation } from "./pool.js";
import type { Name, Standing } from "./records.js";

export function namedConversations<M>(conversations: Conversations<M>): NamedConversations {
  const { pool, records } = conversations;

  /** An agent that is a node of a larger graph never steps under the bare id. */
  async function foremost(id: string): Promise<Conversation> {
    const own = await conversations.find(named(id));
    const newest = own.hasStepped ? undefined : (await records.agents(id)).at(-1);
    return newest ? conversations.find(newest) : own;
  }

  async function erase(name: Name): Promise<void> {
    const live = pool.named(name);
    if (live) {
      await live.context.deleteArchive();
      live.isForgotten = true;
      pool.remove(live);
    }
    await records.deleteState(name);
  }

  async function eraseAgents(id: string): Promise<void> {
    for (const agent of await records.agents(id)) await erase(agent);
  }

  async function context(id: string): Promise<NamedContext> {
    const conversation = await foremost(id);
    /** The context checks the change first, and a step that is under way here sees it at once. */
    async function amend(change: Standing): Promise<void> {
      impose(conversation, change);
      await records.amend(id, change).catch((error) => {
        // The next step reads the conversation from the store again, without the change.
        pool.remove(conversation);
        throw error;
      });
    }
    return {
      ...conversation.context,
      pin: (text) => amend({ pins: [text] }),
      setGoal: (goal) => amend({ goal }),
      setPlan: (plan) => amend({ plan }),
      callTool: (call, { signal } = {}) => conversations.answer(conversation.name, call, signal),
      async deleteArchive({ signal } = {}) {
        await conversations.use(named(id), ({ context }) => context.deleteArchive({ signal }), signal);
        await eraseAgents(id);
      },
    };
  }

  async function forget(id: string): Promise<void> {
    await erase(named(id));
    await eraseAgents(id);
    await records.deleteRest(id);
  }

  return { context, forget };
}
