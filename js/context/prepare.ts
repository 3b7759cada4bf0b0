import type { CallOptions } from "../abort.js";
import { ContextfoldError, invalid } from "../error.js";
import { type Fields, fields } from "../formats/shape.js";
import type { Compaction } from "../generated/types/Compaction.js";
import type { OwnTool } from "../generated/types/OwnTool.js";
import type { Prepared as CorePrepared } from "../generated/types/Prepared.js";
import type { Request } from "../generated/types/Request.js";
import { checkLimit, LIMITS } from "../limits.js";
import { disclose, windowFor } from "./disclosure.js";
import { summaryInstructions, type Workbench } from "./effects.js";
import { Session } from "./session.js";
import { reading } from "./tracker.js";
import { requestedOf } from "./transcript.js";

export interface PrepareOptions extends CallOptions {
  /** Compact now, even below the threshold. */
  force?: boolean | undefined;
}

export interface Prepared<Body> {
  /** The body to send. */
  request: Body;
  /** Its predicted input size. */
  tokens: number;
  /** The size above which a request for this model is compacted. */
  threshold: number;
  /** Present only when a compaction ran. */
  compaction?: Compaction;
}

/** A body that the core has read. @internal */
export interface Staged {
  request: Request;
  build: NonNullable<Workbench["build"]>;
}

/** Runs `work` on a body when its turn comes. @internal */
export async function inTurn<T>(
  session: Session,
  given: unknown,
  { signal, force = false }: PrepareOptions,
  work: (session: Session, staged: Staged) => Promise<T>,
): Promise<T> {
  const { format, queue, options } = session;
  // The caller may push to its list while this call waits.
  const { body, isSummaryRequest } = reading("body", () => {
    const body = fields(given, "");
    const { system, messages } = format.outline(body);
    if (system.length + messages.length === 0)
      throw invalid("invalid_body", `body.${format.messagesField}`, "is empty");
    checkLimit(messages.length, LIMITS.messages, `body.${format.messagesField}`, "messages");
    return {
      body: format.withMessages(body, messages.slice()),
      isSummaryRequest: summaryInstructions.has(messages.at(-1) as object),
    };
  });
  const takeTurn = async (): Promise<T> => {
    session.view?.checkpoint();
    const window = session.view ? windowFor(session, body) : 0;
    try {
      return await work(session, await stage(session, body, force, signal));
    } catch (error) {
      session.view?.undo();
      // The catalog's tools were chosen for a window that has since proved smaller.
      const isTooLarge = error instanceof ContextfoldError && error.code === "does_not_fit";
      if (isTooLarge && windowFor(session, body) < window) return takeTurn();
      throw error;
    }
  };
  if (!queue.isReentered && !isSummaryRequest) return queue.run(takeTurn, signal);

  // One of this context's own callbacks is calling, so its request is no turn of this conversation.
  const callbacks = { summarize: false, summarizeLocally: undefined, readFile: undefined } as const;
  const aside = new Session(session.engine, {
    ...options,
    ...callbacks,
    counter: options.counter === false ? false : undefined,
    catalog: undefined,
    state: undefined,
    store: undefined,
    onEvent: undefined,
  });
  try {
    return await work(aside, await stage(aside, body, false));
  } finally {
    aside.dispose();
  }
}

/** Adds our own tools to the body, and brings the core's ledgers up to date with it. */
async function stage(session: Session, given: Fields, force: boolean, signal?: AbortSignal): Promise<Staged> {
  const { format, transcript, view } = session;
  session.use(() => transcript.syncHistory(format.outline(given)));
  const tools = session.use((core) => core.ownTools(format.hasTools(given) || view !== undefined)) as OwnTool[];
  let body = tools.length > 0 ? format.withTools(given, tools) : given;
  if (view) body = await disclose(session, view, body, signal);
  const outline = format.outline(body);
  const request = { ...requestedOf(outline), offersRestore: tools.length > 0, force };
  session.use(() => transcript.syncHeader(outline));
  session.turn++;
  return { request, build: (...how) => transcript.assemble(body, outline.messages, ...how) };
}

/** @internal */
export function prepare<Body>(session: Session, body: Body, options: PrepareOptions): Promise<Prepared<Body>> {
  return inTurn(session, body, options, async (session, { request, build }) => {
    const prepared = await session.run<CorePrepared>((core) => core.prepare(request), options.signal, { build });
    return { request: build(prepared.layout, prepared.model, prepared.outputLimit) as Body, ...figuresOf(prepared) };
  });
}

export function figuresOf({ tokens, threshold, compaction }: CorePrepared): Omit<Prepared<never>, "request"> {
  return { tokens, threshold, ...(compaction && { compaction }) };
}
