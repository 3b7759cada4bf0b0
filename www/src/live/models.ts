// The models that the Live view can talk to.
import type { ContextOptions, Model } from "contextfold";
import { type Message, PROMPTS, REPLIES } from "../sample/script.ts";
import { standInSummary } from "../sample/stand-ins.ts";

export interface Connection extends Pick<ContextOptions, "summarize" | "summarizeLocally"> {
  model: Model;
  hasTools: boolean;
  /** For a script: what the user says next, given the history. Nothing once it is over. */
  cue?: (history: Message[]) => string | undefined;
}

const SCRIPT_PACE_MS = 280;
export const SUMMARY_STYLE = { type: "tldr", format: "plain-text", length: "medium", outputLanguage: "en" };

/** Takes a server's address, its base URL, or the whole address of its chat endpoint. */
export function chatUrl(given: string): URL {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error("The base URL must start with http:// or https://");
  if (url.username || url.password) throw new Error("Put credentials in the key field, not in the URL.");
  const base = url.pathname === "/" ? "/v1" : url.pathname;
  url.pathname = base.replace(/(\/chat\/completions)?\/*$/, "/chat/completions");
  return url;
}

/** The key lives in this closure, and is sent to `url` alone. */
export function endpoint(url: URL, key: string): NonNullable<Model["call"]> {
  if (/[^ -~]/.test(key)) throw new Error("The key has a character that cannot be sent. Copy it again.");
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  return async (request, { signal }) => {
    const init = { method: "POST", headers, body: JSON.stringify(request), signal, redirect: "error" } as const;
    const response = await fetch(url, { ...init, credentials: "omit", referrerPolicy: "no-referrer" });
    // contextfold reads a refusal itself, and decides whether to refit, wait or give up.
    if (!response.ok) return response;
    const text = await response.text();
    if (!text.trimStart().startsWith("{"))
      throw new Error(`${url.pathname} did not answer with JSON. Check the base URL.`);
    return JSON.parse(text);
  };
}

/** Plays the sample session. Each of its replies is read from the script. */
export function scripted(contextWindow: number | undefined, writesSummaries: boolean): Connection {
  const replies = REPLIES.flat();
  let next = 0;
  const call: Model["call"] = async (_, { signal }) => {
    await new Promise((resolve) => setTimeout(resolve, SCRIPT_PACE_MS));
    signal.throwIfAborted();
    return { choices: [{ message: replies[next++], finish_reason: "stop" }] };
  };
  return {
    model: { id: "scripted", contextWindow, call },
    hasTools: true,
    summarize: writesSummaries && standInSummary,
    cue: (history) => PROMPTS[history.filter(({ role }) => role === "user").length],
  };
}

/** Call it from a click: the browser may have to download its model. */
export function browserSummarizer(): Connection["summarizeLocally"] {
  const made = globalThis.Summarizer?.create(SUMMARY_STYLE);
  // A failure is reported by the tier that needs it.
  made?.catch(() => {});
  return made && (async (text, options) => (await made).summarize(text, options));
}
