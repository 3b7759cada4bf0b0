// Which conversation a step of an agent, or a call to one of our tools, belongs to.
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { sha256 } from "@langchain/core/utils/hash";
import type { Fields } from "../formats/shape.js";
import { named } from "./conversations.js";
import type { Conversation, Pool } from "./pool.js";
import type { Name } from "./records.js";

/** An agent inside a tool or another graph inherits the `thread_id`, but has a history of its own. */
export function nameOf(configurable: Fields | undefined, messages: BaseMessage[]): Name | undefined {
  const id = configurable?.thread_id?.toString();
  if (id === undefined) return undefined;
  // Each level is `node:task`, and the last is the agent's own node.
  const outer = String(configurable?.checkpoint_ns ?? "").split("|");
  outer.pop();
  if (outer.length === 0) return named(id);
  // Each tool call starts afresh. Any other node goes on from turn to turn, as a new task each time.
  const path = outer.map((level) => (level.startsWith("tools:") ? level : level.split(":")[0]));
  // One node can run several times at once, with different requests.
  const request = messages.find(({ type }) => type !== "system")?.text;
  return named(id, sha256(JSON.stringify([path, request])).slice(0, 24));
}

/** Leads from a tool call to a conversation that has no name. Call ids alone repeat across conversations. */
export class Callers {
  readonly #byReply = new WeakMap<object, Conversation>();
  /** The agent's messages at each conversation's last step. */
  readonly #asked = new WeakMap<Conversation, BaseMessage[]>();
  readonly #pool: Pool;

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  add(conversation: Conversation, messages: BaseMessage[], reply: AIMessage): void {
    if (conversation.name) return;
    this.#byReply.set(reply, conversation);
    this.#asked.set(conversation, messages);
  }

  find(messages: BaseMessage[], callId: string | undefined): Conversation | undefined {
    return this.#byReply.get(messages.findLast(AIMessage.isInstance) ?? {}) ?? this.#byHistory(messages, callId);
  }

  /** For a reply that a hook has replaced: the longest conversation that awaits the call, and that `messages` hold. */
  #byHistory(messages: BaseMessage[], callId: string | undefined): Conversation | undefined {
    const isHeld = ({ id, text }: BaseMessage, index: number) =>
      id === messages[index]?.id && text === messages[index]?.text;
    const length = (each: Conversation) => this.#asked.get(each)?.length ?? 0;
    return this.#pool.all
      .filter((each) => each.unanswered.has(callId) && this.#asked.get(each)?.every(isHeld))
      .sort((one, other) => length(other) - length(one))[0];
  }
}
