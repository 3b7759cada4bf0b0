import { type Conversations } from "./conversations.js";
import type { NamedConversations } from "./options.js";
export declare function namedConversations<M>(conversations: Conversations<M>): NamedConversations;
