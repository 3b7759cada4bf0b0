import type { OwnTool } from "../generated/types/OwnTool.js";
import { toolOutput, walkPart } from "./ai-sdk-parts.js";
import { addedThinking, withOutputLimit } from "./ai-sdk-thinking.js";
import type { Format } from "./format.js";
import {
  appendTools,
  type Fields,
  fields,
  isFields,
  list,
  mapBlocks,
  NO_SIGNATURE,
  orPrompt,
  roleOf,
  valueAt,
  walkContent,
  withField,
  without,
} from "./shape.js";
import { appendSystem, appendText, splitSystem } from "./system.js";

/** The AI SDK: the options of `generateText` and `streamText`, or those that reach a model's `doGenerate`. */
export const aiSdk: Format = {
  vendor: "other",
  messagesField: "messages",
  systemAnywhere: false,

  outline(body) {
    const { system, messages } = splitSystem(messagesOf(body));
    const { tools, model, responseFormat: format } = body;
    const schema = isFields(format) && format.schema ? [format] : [];
    return {
      system: [...instructionsOf(body), ...system],
      tools: [...(isFields(tools) ? definitionsOf(tools, body.activeTools) : list(tools ?? [], ".tools")), ...schema],
      messages,
      field: fieldOf(body),
      offset: system.length,
      model: isFields(model) ? model.modelId : model,
      outputLimit: body.maxOutputTokens,
      addedThinking: addedThinking(body),
      forced: [valueAt(body.toolChoice, "toolName")],
    };
  },

  countTools: ({ tools }) => Object.keys(tools ?? {}).length,
  role: (message) => roleOf(message, { system: "system", user: "user", assistant: "assistant", tool: "tool" }),
  walk: (message, visit) => walkContent(message, visit, (part) => walkPart(part, message, visit)),

  readTool: ({ name, description, inputSchema }) =>
    inputSchema ? ({ name, description: description ?? "", inputSchema } as OwnTool) : undefined,

  readResponse(result) {
    const { finishReason, response } = result;
    const stop = isFields(finishReason) ? finishReason.unified : finishReason;
    const messages = result.responseMessages ?? (isFields(response) ? response.messages : undefined);
    if (Array.isArray(messages)) return { messages, stop };
    return { messages: [{ role: "assistant", content: list(result.content, ".content").flatMap(replayed) }], stop };
  },

  isOpening: ({ type, delta, text }) =>
    /^(start|start-step|response-metadata|raw|.+-(start|end|delta))$/.test(String(type)) && !delta && !text,

  textMessage: (role, text) => ({ role, content: role === "system" ? text : [{ type: "text", text }] }),

  answerMessages(answers) {
    const content = answers.map(({ call, result }) => ({
      type: "tool-result",
      toolCallId: call.callId,
      toolName: call.tool,
      output: toolOutput(result),
    }));
    return [{ role: "tool", content }];
  },

  withModel(body, id) {
    // A string goes to the SDK's gateway, so it never takes the place of the caller's own provider.
    if (typeof body.model === "string") return { ...body, model: id };
    return isFields(body.model) && body.model.modelId !== id ? without(body, "model") : body;
  },

  withMessages(body, messages) {
    const [field, given] = [fieldOf(body), messagesOf(body)];
    return { ...body, [field]: orPrompt(body[field], [...splitSystem(given).system, ...messages], given) };
  },

  withSignature(message) {
    const content = message.content as Fields[];
    const first = content.find((part) => part.type === "tool-call");
    const options = (first?.providerOptions ?? {}) as Record<string, Fields>;
    if (!first || Object.values(options).some((each) => each?.thoughtSignature)) return message;
    const providerOptions = { ...options, google: { ...options.google, thoughtSignature: NO_SIGNATURE } };
    return { ...message, content: content.with(content.indexOf(first), { ...first, providerOptions }) };
  },

  withCallIds(message, rename) {
    const renamed = (part: Fields) =>
      part.toolCallId ? withField(part, "toolCallId", rename(String(part.toolCallId))) : part;
    return withField(message, "content", mapBlocks(message.content, ".content", renamed));
  },

  withSystemText(body, text, stale) {
    const { system, messages } = splitSystem(messagesOf(body));
    // A model gets its tools as a list, and its system prompt among the messages.
    if (system.length > 0 || (Array.isArray(body.tools) && instructionsOf(body).length === 0))
      return { ...body, [fieldOf(body)]: [...appendSystem(system, text, stale), ...messages] };
    const field = body.instructions ? "instructions" : "system";
    const given = body[field];
    return {
      ...body,
      [field]:
        typeof given === "object" ? appendSystem(instructionsOf(body), text, stale) : appendText(given, text, stale),
    };
  },

  withTools(body, added) {
    if (Array.isArray(body.tools)) {
      const define = (tool: OwnTool): Fields => ({ type: "function", ...tool });
      return { ...body, tools: appendTools(body.tools, added, (tool) => tool.name, define) };
    }
    const tools = { ...fields(body.tools ?? {}, ".tools") };
    for (const { name, description, inputSchema } of added)
      tools[name] ??= { description, inputSchema: sdkSchema(inputSchema) };
    if (!Array.isArray(body.activeTools)) return { ...body, tools };
    return { ...body, tools, activeTools: [...new Set([...body.activeTools, ...added.map(({ name }) => name)])] };
  },

  withOutputLimit,

  forPlainText(body) {
    const choice = isFields(body.toolChoice) ? body.toolChoice.type : body.toolChoice;
    const isForced = choice === "required" || choice === "tool";
    // A summary is no step of the caller's loop: it must neither run a tool nor be reported as one.
    const hooks = Object.keys(body).filter((name) =>
      /^(experimental_)?(on[A-Z]|output$|prepareStep$|stopWhen$)/.test(name),
    );
    const plain = without(body, ...hooks, "stream", "responseFormat", "stopSequences", isForced ? "toolChoice" : "");
    if (!isFields(body.tools)) return plain;
    const inert = Object.entries(body.tools).map(([name, tool]) => [name, without(tool as Fields, "execute")]);
    return { ...plain, tools: Object.fromEntries(inert) };
  },
};

const fieldOf = (body: Fields): string => (body.prompt == null ? "messages" : "prompt");

const messagesOf = (body: Fields): unknown[] =>
  typeof body.prompt === "string"
    ? [{ role: "user", content: body.prompt }]
    : list(body[fieldOf(body)], `.${fieldOf(body)}`);

function instructionsOf({ instructions, system }: Fields): unknown[] {
  const given = instructions || system || [];
  return typeof given === "string" ? [{ role: "system", content: given }] : [given].flat();
}

/** What the SDK's `jsonSchema()` makes, without importing it. */
function sdkSchema(jsonSchema: unknown): Fields {
  return { [Symbol.for("vercel.ai.schema")]: true, jsonSchema, validate: undefined };
}

/** A tool set, as the model will be told of it. */
function definitionsOf(tools: Fields, active: unknown): Fields[] {
  const names = Object.keys(tools).filter((name) => !Array.isArray(active) || active.includes(name));
  return names.map((name) => {
    const { type, id, args, description, inputSchema } = fields(tools[name], `.tools.${name}`);
    if (type === "provider") return { type, id, name, args };
    return {
      name,
      description: typeof description === "string" ? description : "",
      inputSchema: jsonSchemaOf(inputSchema),
    };
  });
}

interface AnySchema {
  jsonSchema?: unknown;
  "~standard"?: { jsonSchema?: { input(options: unknown): unknown } };
}

const converted = new WeakMap<object, unknown>();

/** Empty for a schema that only the SDK can convert, such as Zod 3's. The provider's count then covers it. */
function jsonSchemaOf(given: unknown): unknown {
  const schema: AnySchema = (typeof given === "function" && !("~standard" in given) ? given() : given) ?? {};
  const standard = schema["~standard"];
  if (!standard) return schema.jsonSchema ?? schema;
  if (!converted.has(schema)) converted.set(schema, standard.jsonSchema?.input({ target: "draft-07" }) ?? {});
  return converted.get(schema);
}

/** A part of a model's own result, as it is sent back. */
function replayed(given: unknown): Fields[] {
  const { providerMetadata, ...part } = fields(given, ".content[]");
  if (part.type === "source") return [];
  if (providerMetadata) part.providerOptions = providerMetadata;
  if (part.type !== "tool-call" || typeof part.input !== "string") return [part];
  try {
    return [{ ...part, input: JSON.parse(part.input || "{}") }];
  } catch {
    // The tool's answer will tell the model what was wrong with it.
    return [part];
  }
}
