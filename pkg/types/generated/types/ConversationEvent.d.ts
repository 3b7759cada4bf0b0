import type { Compaction } from "./Compaction.js";
import type { Tier } from "./Tier.js";
/**
 * Something that the host may want to log.
 */
export type ConversationEvent = ({
    "type": "compaction";
} & Compaction) | {
    "type": "result_archived";
    id: string;
    tokens: number;
} | {
    "type": "tier_failed";
    tier: Tier;
    reason: string;
} | {
    "type": "file_unreadable";
    path: string;
    reason: string;
} | {
    "type": "breaker_opened";
    resumeAt: number;
} | {
    "type": "counter_failed";
    reason: string;
} | {
    "type": "usage_ignored";
    reported: number;
    predicted: number;
} | {
    "type": "window_discovered";
    model: string;
    contextWindow: number;
} | {
    "type": "discovery_failed";
    model: string;
    reason: string;
} | {
    "type": "limit_learned";
    model: string;
    contextWindow: number | null;
    maxOutputTokens: number | null;
} | {
    "type": "fallback";
    from: string;
    to: string;
    reason: string;
    waitMs: number;
} | {
    "type": "retry";
    model: string;
    reason: string;
    waitMs: number;
} | {
    "type": "window_assumed";
    model: string;
    contextWindow: number;
};
