// Joins a catalog to a conversation.
import type { Surface, View } from "../catalog/view.js";
import { expect, invalid } from "../error.js";
import { partsOf, type ToolResult, wordsOf } from "../formats/format.js";
import { type Fields, isFields } from "../formats/shape.js";
import type { EffectOf } from "./effects.js";
import type { ContextEvent, ContextOptions } from "./options.js";
import type { Session } from "./session.js";
import type { ToolCall } from "./tools.js";
import { reading } from "./tracker.js";

export function openView(
  options: ContextOptions,
  state: unknown,
  onEvent: (event: ContextEvent) => void,
): View | undefined {
  const { catalog } = options;
  if (catalog === undefined) return undefined;
  expect(typeof catalog?.view === "function", "options.catalog", "what createCatalog() resolved to");
  return catalog.view({ ...options, state: state as object, onEvent }) as View;
}

/** How many of a body's tools are not the catalog's. A body that we prepared earlier has both kinds. */
export const toolsBesideCatalog = ({ format }: Session, view: View, body: Fields): number =>
  format.outline(body).tools.filter((tool) => isFields(tool) && !view.handles(format.readTool(tool)?.name ?? ""))
    .length;

/** Adds the catalog's tools and system text to a body whose history the core has read. */
export async function disclose(
  session: Session,
  view: View,
  body: Fields,
  { contextWindow, slots }: EffectOf<"disclose">,
  signal?: AbortSignal,
): Promise<{ body: Fields; added: string }> {
  const { format, queue } = session;
  const newest = session.use((core) => core.newestRequest());
  const outline = format.outline(body);
  const request = newest === undefined ? "" : wordsOf(partsOf(format, outline.messages[newest] as Fields), "\n");
  const forced = outline.forced.filter((name) => typeof name === "string");
  const occasion = { signal, contextWindow, slots: slots ?? undefined, forced };
  const surface = await queue.callback(() => view.prepare(request, occasion));
  checkNames(session, body, surface);
  const withTools = surface.tools.length > 0 ? format.withTools(body, surface.tools) : body;
  const added = surface.system;
  return { body: reading("body", () => session.additions.apply(format, withTools, added)), added };
}

/** A tool of the caller's would hide the catalog's tool of its name, and lose its own calls to it. */
function checkNames({ format, options, view }: Session, body: Fields, { tools, metaTools }: Surface): void {
  const firstLine = (text = "") => text.split("\n", 1)[0];
  for (const given of format.outline(body).tools) {
    const { name = "", description } = (isFields(given) && format.readTool(given)) || {};
    const differs = (ours?: { description: string }) => firstLine(ours?.description) !== firstLine(description);
    const isBuiltIn = () => options.catalog?.search(name, 1).some((hit) => hit.kind === "tool" && differs(hit));
    // A body that we prepared earlier has our own definitions.
    if (
      view?.handles(name) &&
      differs(tools.find((tool) => tool.name === name)) &&
      (metaTools.includes(name) || isBuiltIn())
    ) {
      throw invalid(
        "invalid_body",
        "body.tools",
        `the name "${name}" is taken by the catalog's own tool; rename yours`,
      );
    }
  }
}

export async function callCatalog(
  session: Session,
  view: View,
  call: ToolCall,
  signal?: AbortSignal,
): Promise<ToolResult> {
  const replyTokens = session.use((core) => core.replyBudget());
  const { retain, ...result } = await session.whileOpen(signal, (signal) =>
    session.queue.callback(() => view.callTool(call, { signal, replyTokens })),
  );
  const excerpt = await session.run<string | undefined>(
    (core) => core.admitReply(call.name, result.text, retain?.title, retain?.reload),
    signal,
  );
  return { ...result, text: excerpt ?? result.text };
}
