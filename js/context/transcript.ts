import { type Format, type Outline, partsOf } from "../formats/format.js";
import { plain } from "../formats/instances.js";
import { type Fields, Malformed, without } from "../formats/shape.js";
import type { CoreConversation } from "../generated/core.js";
import type { Request } from "../generated/types/Request.js";
import type { Segment } from "../generated/types/Segment.js";
import type { Serving } from "../generated/types/Serving.js";
import { checkLimit, LIMITS } from "../limits.js";
import type { Engine } from "../wasm/engine.js";
import { matches, type Snapshot, takeSnapshot } from "./snapshot.js";
import { withThinkingFitted } from "./thinking.js";
import { type Reader, reading, Tracker } from "./tracker.js";

type Rewrite = Extract<Segment, { type: "rewrite" }>;

/** The caller's request body on one side, and the core's ledgers on the other. */
export class Transcript {
  readonly header: Tracker;
  readonly history: Tracker;
  readonly #engine: Engine;
  readonly #format: Format;
  /** The core gives the same segment for as long as a rewrite holds. */
  readonly #rewrites = new WeakMap<Rewrite, { version: unknown; message: Fields; snapshot: Snapshot }>();
  #hasCitations = false;

  constructor(engine: Engine, core: CoreConversation, format: Format) {
    this.header = new Tracker(engine, core, "header");
    this.history = new Tracker(engine, core, "history");
    this.#engine = engine;
    this.#format = format;
  }

  /** Tells the core what has changed in the conversation. */
  syncHistory({ messages, field, offset }: Outline): void {
    this.history.sync(messages, {
      read: (item) => this.#read(item),
      path: (index) => this.#path(field, index + offset),
    });
  }

  /** The same for the system prompt and the tools. */
  syncHeader({ system, tools, field, offset }: Outline): void {
    const readTool = (tool: Fields): ReturnType<Reader["read"]> => {
      const text = JSON.stringify(this.#format.readTool(tool) ?? { definition: without(tool, "cache_control") });
      checkLimit(text.length, LIMITS.text, "body.tools");
      return { role: "system", parts: [{ kind: "schema", text }] };
    };
    const apart = system.length - offset;
    const systemPath = (index: number): string => (index >= apart ? this.#path(field, index - apart) : "body.system");
    this.header.sync([...system, ...tools], {
      read: (item, index) => (index < system.length ? this.#read(item) : readTool(item)),
      path: (index) => (index < system.length ? systemPath(index) : `body.tools[${index - system.length}]`),
    });
  }

  #read(message: Fields): ReturnType<Reader["read"]> {
    const [role, parts] = [this.#format.role(message), partsOf(this.#format, message)];
    this.#hasCitations ||= parts.some((part) => part.cites);
    return { role, parts };
  }

  #path(field: string | undefined, index: number): string {
    return `body.${field ?? this.#format.messagesField}[${index}]`;
  }

  /** Builds the request that the core laid out. Untouched messages are the caller's own objects. */
  assemble(body: Fields, messages: unknown[], layout: Segment[], model: Serving, outputLimit?: number): Fields {
    const format = this.#format;
    let shown: unknown[] = [];
    for (const segment of layout) {
      if (segment.type === "keep") {
        for (let index = segment.from; index < segment.to; index++) shown.push(messages[index]);
      } else if (segment.type === "insert") {
        shown.push(format.textMessage(segment.role, segment.text));
      } else {
        shown.push(this.#rewritten(messages[segment.message] as Fields, segment));
      }
    }
    if (this.#hasCitations) shown = format.withoutLostCitations?.(shown, messages) ?? shown;
    const request = format.withModel(format.withMessages(body, shown), model.id);
    if (outputLimit === undefined) return request;
    return (format.thinkingBudgets ?? []).reduce(
      (limited, path) => withThinkingFitted(this.#engine, limited, path, outputLimit),
      format.withOutputLimit(request, outputLimit, model.vendor, (budget) =>
        this.#engine.thinkingBudget(budget, outputLimit),
      ),
    );
  }

  /** Rewrites a message once, and again only when it or the result has been edited. */
  #rewritten(original: Fields, segment: Rewrite): Fields {
    const version = this.history.version(segment.message);
    const known = this.#rewrites.get(segment);
    if (known && known.version === version && matches(known.message, known.snapshot)) return known.message;
    const [format, edits] = [this.#format, new Map(segment.parts)];
    let part = -1;
    const edited = format.walk(plain(original) as Fields, () =>
      edits.has(++part) ? (edits.get(part) ?? null) : undefined,
    );
    let message = edited;
    if (segment.rule === "signed") message = format.withSignature?.(edited) ?? edited;
    if (segment.rule === "shortId") message = format.withCallIds?.(edited, this.#engine.shortCallId) ?? edited;
    this.#rewrites.set(segment, { version, message, snapshot: takeSnapshot(message) });
    return message;
  }
}

/** The fields of an outline that the core needs, checked. */
export function requestedOf({
  model,
  outputLimit,
  addedThinking,
}: Outline): Pick<Request, "model" | "outputLimit" | "addedThinking"> {
  return reading("body", () => {
    if (model != null && typeof model !== "string") throw new Malformed(".model", "a string", model);
    if (outputLimit != null && !Number.isInteger(outputLimit))
      throw new Malformed(".max_tokens", "a whole number", outputLimit);
    // Some local servers take -1 for "no limit".
    const limit = Math.min(Number(outputLimit ?? 0), 2 ** 31);
    return { model: model || undefined, outputLimit: limit > 0 ? limit : undefined, addedThinking };
  });
}
