// What `prepare` and `send` share: waiting for a turn, and showing the body to the core.
import type { Catalog } from "../catalog/catalog.js";
import { invalid } from "../error.js";
import { type Fields, fields } from "../formats/shape.js";
import type { Request } from "../generated/types/Request.js";
import { checkLimit, LIMITS } from "../limits.js";
import { disclose, toolsBesideCatalog } from "./disclosure.js";
import { summaryInstructions, type Workbench } from "./effects.js";
import type { PrepareOptions } from "./prepare.js";
import { type Means, Session } from "./session.js";
import { thinkingBudgetOf } from "./thinking.js";
import { reading } from "./tracker.js";
import { requestedOf } from "./transcript.js";

/** A body that the core has read. */
interface Staged {
  request: Request;
  means: Means & { build: NonNullable<Workbench["build"]> };
  /** The catalog's text in the system prompt of the last request built. */
  added?: string;
}

type Work<T> = (session: Session, staged: Staged) => Promise<T>;

/** Runs `work` on a body when its turn comes. @internal */
export async function inTurn<T>(session: Session, given: unknown, options: PrepareOptions, work: Work<T>): Promise<T> {
  const { format, queue, view } = session;
  const { body, isSummaryRequest } = reading("body", () => {
    const body = fields(given, "");
    const { system, messages } = format.outline(body);
    const field = `body.${format.messagesField}`;
    if (system.length + messages.length === 0) throw invalid("invalid_body", field, "is empty");
    checkLimit(messages.length, LIMITS.messages, field, "messages");
    return {
      // The caller may push to its list while this call waits.
      body: format.withMessages(body, messages.slice()),
      isSummaryRequest: summaryInstructions.has(messages.at(-1) as object),
    };
  });
  if (queue.isReentered || isSummaryRequest) return aside(session, async (own) => work(own, stage(own, body, {})));
  return queue.run(async () => {
    view?.checkpoint();
    try {
      const staged = stage(session, body, options);
      const result = await work(session, staged);
      if (staged.added) session.additions.note(staged.added);
      return result;
    } catch (error) {
      view?.undo();
      throw error;
    }
  }, options.signal);
}

/**
 * Runs `work` for one of the context's own callbacks, on a conversation of its own. That has no
 * callbacks that could call back again. @internal
 */
export async function aside<T>(
  { engine, options }: Session,
  work: (session: Session) => Promise<T>,
  catalog?: Catalog,
): Promise<T> {
  const session = new Session(engine, {
    ...options,
    summarize: false,
    summarizeLocally: undefined,
    readFile: undefined,
    selectTools: undefined,
    rankTools: undefined,
    counter: options.counter === false ? false : undefined,
    catalog,
    state: undefined,
    store: undefined,
    // A catalog's calls are audited wherever they are made.
    onEvent: catalog && ((event) => event.type === "audit" && options.onEvent?.(event)),
  });
  try {
    return await work(session);
  } finally {
    session.dispose();
  }
}

/** Adds our own tools to the body, and brings the core's ledgers up to date with it. */
function stage(session: Session, given: Fields, { force = false }: PrepareOptions): Staged {
  const { format, transcript, view } = session;
  const outline = format.outline(given);
  session.use(() => transcript.syncHistory(outline));
  const offersRestore = session.use((core) => core.offersOwnTools(format.countTools(given), view !== undefined));
  const own = offersRestore ? format.withTools(given, session.ownTools) : given;
  const request = { ...requestedOf(outline), thinking: thinkingBudgetOf(format, given), offersRestore, force };
  session.turn++;

  let body = own;
  const syncHeader = (): void => session.use(() => transcript.syncHeader(format.outline(body)));
  const build: Staged["means"]["build"] = (...how) => transcript.assemble(body, outline.messages, ...how);
  if (!view) {
    syncHeader();
    return { request, means: { build } };
  }
  // The catalog's part depends on the model, so the header waits until the core has chosen one.
  const withCatalog: Means["disclose"] = async (effect, signal) => {
    ({ body, added: staged.added } = await disclose(session, view, own, effect, signal));
    syncHeader();
  };
  const staged: Staged = {
    request: { ...request, toolsBesideCatalog: toolsBesideCatalog(session, view, own) },
    means: { build, disclose: withCatalog },
  };
  return staged;
}
