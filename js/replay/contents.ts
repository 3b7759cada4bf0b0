import { reading } from "../context/tracker.js";
import { type Part, partsOf, type Role } from "../formats/format.js";
import { formats } from "../formats/index.js";
import { type Fields, isFields } from "../formats/shape.js";
import type { Recording } from "./recording.js";

/** A request body in no provider's format, for display. */
export interface Contents {
  model: string | undefined;
  /** Each definition as the body spells it. A provider's built-in tool has no name. */
  tools: { name: string | undefined; definition: unknown }[];
  /** The system prompt, then the conversation. */
  messages: { role: Role; parts: Pick<Part, "kind" | "text" | "tool" | "callId" | "isError">[] }[];
}

export function contentsOf(recording: Recording): Contents {
  const format = formats[recording.format];
  return reading("body", () => {
    const { model, tools, system, messages } = format.outline(recording.body);
    return {
      model: typeof model === "string" && model ? model : undefined,
      tools: tools.filter(isFields).map((definition) => ({ name: format.readTool(definition)?.name, definition })),
      messages: ([...system, ...messages] as Fields[]).map((message) => ({
        role: format.role(message),
        parts: partsOf(format, message).filter(({ kind }) => kind !== "link"),
      })),
    };
  });
}
