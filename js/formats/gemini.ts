import type { OwnTool } from "../generated/types/OwnTool.js";
import type { Answer, Format, Part, Role, Visit } from "./format.js";
import {
  appendTools,
  dataUrl,
  edit,
  type Fields,
  fields,
  isFields,
  list,
  mapBlocks,
  NO_SIGNATURE,
  opaque,
  orPrompt,
  roleOf,
  string,
  withField,
  without,
} from "./shape.js";
import { appendText } from "./system.js";

const ROLES: Record<string, Role> = {
  user: "user",
  model: "assistant",
  function: "tool",
  tool: "tool",
  system: "system",
};
const REST_FIELDS = ["systemInstruction", "tools", "toolConfig", "generationConfig", "safetySettings", "cachedContent"];
const SCHEMA_FIELDS = ["responseSchema", "responseJsonSchema"];

const callingOf = (body: Fields): unknown => get(get(settingsOf(body), "toolConfig"), "functionCallingConfig");

/** Gemini's `generateContent`: the REST body, or the SDK's `{ model, contents, config }`. */
export const gemini: Format = {
  vendor: "google",
  messagesField: "contents",
  systemAnywhere: false,
  maxTools: 512,

  outline(body) {
    const generation = generationOf(body);
    const system = systemParts(body);
    const schemas = SCHEMA_FIELDS.map((name) => get(generation, name)).filter(isFields);
    return {
      system: system.length > 0 ? [{ role: "system", parts: system }] : [],
      tools: [...toolsOf(body).flatMap(entriesOf), ...schemas],
      messages: contentsOf(body.contents),
      offset: 0,
      model: body.model,
      outputLimit: get(generation, "maxOutputTokens"),
      forced: [get(callingOf(body), "allowedFunctionNames")].flat(),
    };
  },

  countTools: (body) => toolsOf(body).flatMap(declarationsOf).length,
  role: (content) => (content.role ? roleOf(content, ROLES) : "user"),

  walk(content, visit) {
    const parts = isFields(content.parts) ? [content.parts] : content.parts;
    const walked = mapBlocks(parts, ".parts", (part) => walkSigned(part, visit));
    return walked === parts ? content : { ...content, parts: walked };
  },

  readTool(tool) {
    const { name, description = "" } = tool;
    const inputSchema = get(tool, "parametersJsonSchema") ?? tool.parameters ?? {};
    return typeof name === "string" ? ({ name, description, inputSchema } as OwnTool) : undefined;
  },

  // The functions of computer use are declared by the server.
  defines: (body) => toolsOf(body).some((tool) => get(tool, "computerUse")),

  readResponse(response) {
    const blocked = get(get(response, "promptFeedback"), "blockReason");
    if (blocked) return { messages: [], stop: blocked };
    const candidate = fields(list(response.candidates, ".candidates")[0], ".candidates[0]");
    // A reply that was blocked, or spent on thinking, has no parts.
    const { content } = candidate;
    return { messages: isFields(content) && content.parts ? [content] : [], stop: get(candidate, "finishReason") };
  },

  isOpening: () => false,

  textMessage: (role, text) => ({ role: role === "assistant" ? "model" : "user", parts: [{ text }] }),
  answerMessages: (answers) => [
    { role: "user", parts: [...answers.map(responsePart), ...answers.flatMap(mediaParts)] },
  ],
  // Over REST, the model is named in the URL.
  withModel: (body, model) => (isForSdk(body) || body.model ? { ...body, model } : body),
  withMessages: (body, all) => ({ ...body, contents: orPrompt(body.contents, all, contentsOf(body.contents)) }),
  withOutputLimit: (body, tokens) => withGeneration(body, set(generationOf(body), "maxOutputTokens", tokens)),

  withSignature(content) {
    const parts = [content.parts].flat() as Fields[];
    const first = parts.find((part) => get(part, "functionCall"));
    if (!first || get(first, "thoughtSignature")) return content;
    return { ...content, parts: parts.with(parts.indexOf(first), set(first, "thoughtSignature", NO_SIGNATURE)) };
  },

  withSystemText(body, text, stale) {
    const parts = appendText(systemParts(body), text, stale, {}) as unknown[];
    return withSettings(body, set(settingsOf(body), "systemInstruction", parts.length > 0 ? { parts } : undefined));
  },

  withTools(body, added) {
    const define = ({ name, description, inputSchema }: OwnTool): Fields => ({
      name,
      description,
      parametersJsonSchema: inputSchema,
    });
    const tools = toolsOf(body);
    const present = tools.flatMap(declarationsOf);
    const fresh = appendTools(present, added, (tool) => tool.name, define).slice(present.length);
    // Vertex AI takes only one entry of declarations.
    const last = tools.findLast((tool) => declarationsOf(tool).length > 0);
    const entry = set(last ?? {}, "functionDeclarations", [...declarationsOf(last ?? {}), ...fresh]);
    const all = last ? tools.with(tools.lastIndexOf(last), entry) : [...tools, entry];
    return withSettings(body, { ...settingsOf(body), tools: all });
  },

  forPlainText(body) {
    const dropped = [...SCHEMA_FIELDS, "responseMimeType", "responseModalities", "stopSequences", "candidateCount"];
    const generation = unset(generationOf(body), ...dropped);
    if (toolsOf(body).some((tool) => "callTool" in tool)) generation.automaticFunctionCalling = { disable: true };
    const plain = withGeneration(body, generation);
    const isForced = String(get(callingOf(body), "mode")).toUpperCase() === "ANY";
    return isForced ? withSettings(plain, unset(settingsOf(plain), "toolConfig")) : plain;
  },
};

/** The API takes each field in camel case or in snake case. Gives the one that `object` uses. */
function spelling(object: Fields, name: string): string {
  const snake = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return snake in object ? snake : name;
}

const get = (object: unknown, name: string): unknown =>
  isFields(object) ? (object[name] ?? object[spelling(object, name)]) : undefined;
const set = (object: Fields, name: string, value: unknown): Fields => withField(object, spelling(object, name), value);
const unset = (object: Fields, ...names: string[]): Fields =>
  without(object, ...names.map((name) => spelling(object, name)));

const isForSdk = (body: Fields): boolean =>
  "config" in body || ("model" in body && !REST_FIELDS.some((name) => get(body, name)));
const settingsOf = (body: Fields): Fields => (isForSdk(body) ? fields(body.config ?? {}, ".config") : body);
const withSettings = (body: Fields, config: Fields): Fields => (isForSdk(body) ? { ...body, config } : config);
const generationOf = (body: Fields): Fields =>
  isForSdk(body) ? settingsOf(body) : fields(get(body, "generationConfig") ?? {}, ".generationConfig");
const withGeneration = (body: Fields, config: Fields): Fields =>
  isForSdk(body) ? { ...body, config } : set(body, "generationConfig", config);

const toolsOf = (body: Fields): Fields[] => mapBlocks([settingsOf(body).tools ?? []].flat(), ".tools", (tool) => tool);
const declarationsOf = (tool: Fields): unknown[] => [get(tool, "functionDeclarations") ?? []].flat();

function entriesOf(tool: Fields): unknown[] {
  // The SDK runs a callable tool itself, and only it can list the declarations.
  const builtIn = "callTool" in tool ? {} : unset(tool, "functionDeclarations");
  return [...declarationsOf(tool), ...(Object.keys(builtIn).length > 0 ? [builtIn] : [])];
}

/** The SDK also takes one content, or just its parts, where a text part may be a string. */
function contentsOf(given: unknown): unknown[] {
  const items = typeof given === "string" || isFields(given) ? [given] : list(given, ".contents");
  const isPart = (item: unknown) =>
    typeof item === "string" || (isFields(item) && !("parts" in item || "role" in item));
  if (items.length === 0 || !items.every(isPart)) return items;
  return [{ role: "user", parts: items.map((item) => (typeof item === "string" ? { text: item } : item)) }];
}

const systemParts = (body: Fields): unknown[] =>
  contentsOf(get(settingsOf(body), "systemInstruction") || []).flatMap((content) => get(content, "parts") ?? []);

/** A signature is reasoning that rides on another part. */
function walkSigned(part: Fields, visit: Visit): Fields | null {
  const signature = get(part, "thoughtSignature");
  if (!signature) return walkPart(part, visit);
  const isRemoved = visit({ kind: "sealed", text: string(signature, ".thoughtSignature") }) === null;
  const bare = unset(part, "thoughtSignature");
  // A stream may end with a part that carries nothing else.
  if (!Object.values(bare).some(Boolean)) return isRemoved ? null : part;
  return walkPart(isRemoved ? bare : part, visit);
}

function walkPart(part: Fields, visit: Visit): Fields | null {
  if (part.text != null) {
    const kind = part.thought ? "reasoning" : "text";
    return edit(part, { kind, text: string(part.text, ".text") }, visit, (text) => ({ ...part, text }));
  }
  const call = get(part, "functionCall");
  if (isFields(call)) {
    const seen = { kind: "call", text: JSON.stringify(call.args ?? {}), ...linkOf(call, ".functionCall") } as const;
    return edit(part, seen, visit, (json) => set(part, "functionCall", { ...call, args: JSON.parse(json) }));
  }
  const response = get(part, "functionResponse");
  if (isFields(response)) {
    const walked = walkResponse(response, visit);
    return walked && set(part, "functionResponse", walked);
  }
  const url = urlOf(part);
  if (url === undefined) return opaque(part, visit);
  const kept = without(part, ...Object.keys(unset(part, "thoughtSignature")));
  return edit(part, { kind: "media", text: url }, visit, (text) => ({ text, ...kept }));
}

/** A call without an id is matched by its name. */
function linkOf({ id, name }: Fields, path: string): Pick<Part, "callId" | "tool"> {
  const tool = string(name, `${path}.name`);
  return { callId: id ? string(id, `${path}.id`) : tool, tool };
}

function urlOf(part: Fields): string | undefined {
  const [inline, file] = [get(part, "inlineData"), get(part, "fileData")];
  if (inline) return dataUrl(get(inline, "mimeType"), string(get(inline, "data"), ".inlineData.data"));
  return file ? String(get(file, "fileUri")) : undefined;
}

function walkResponse(answer: Fields, visit: Visit): Fields | null {
  const link = linkOf(answer, ".functionResponse");
  const response = fields(answer.response ?? {}, ".functionResponse.response");
  const isError = Boolean(response.error);
  const [only, other] = Object.entries(response);
  const [key, text] =
    typeof only?.[1] === "string" && !other
      ? [only[0], only[1]]
      : [isError ? "error" : "output", JSON.stringify(response)];
  const shown = visit({ kind: "result", text, isError, ...link });

  // These parts cannot be text, so a placeholder joins the response.
  const placeholders: string[] = [];
  const parts = mapBlocks(answer.parts ?? [], ".functionResponse.parts", (part) => {
    const placeholder = visit({ kind: "media", text: urlOf(part) ?? "", callId: link.callId });
    if (placeholder) placeholders.push(placeholder);
    return placeholder === undefined ? part : null;
  });
  if (shown === null) return null;
  if (shown === undefined && placeholders.length === 0) return answer;
  const shortened = { [key]: [shown ?? text, ...placeholders].join("\n") };
  return { ...without(answer, "parts"), response: shortened, ...(parts.length > 0 && { parts }) };
}

function responsePart({ call: { callId, tool }, result }: Answer): Fields {
  const response = { [result.isError ? "error" : "output"]: result.text };
  return { functionResponse: { ...(callId !== tool && { id: callId }), name: tool, response } };
}

/** Only the newest models take media inside a response, and all of them take it alongside. */
const mediaParts = ({ result }: Answer): Fields[] =>
  (result.media ?? []).map(({ mediaType, data }) => ({ inlineData: { mimeType: mediaType, data } }));
