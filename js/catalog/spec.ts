// Reduces the host's options to the JSON that the core checks, reading skill and OpenAPI text on the way.
import { expect, guard } from "../error.js";
import { isFields, isFunction } from "../formats/shape.js";
import { checkLimit, LIMITS } from "../limits.js";
import { toJson } from "../wasm/json.js";
import { credentialsOf } from "./http.js";
import { loadImporters } from "./modules.js";
import type { CatalogOptions, Connector, Skill, Tool } from "./resources.js";

const LISTS = ["tools", "skills", "connectors", "databases", "mcp", "knowledgeBases", "agents"] as const;

/** Each kind of resource by name, for performing effects. */
export type Resources = {
  [List in (typeof LISTS)[number]]: Map<string, Exclude<NonNullable<CatalogOptions[List]>[number], string>>;
};

interface Spec {
  json: string;
  /** Each built-in tool's schema as a text of its own, which the core keeps in place of a tree. */
  schemas: string[];
  /** The characters of all that text. */
  size: number;
  resources: Resources;
}

export async function readOptions(options: CatalogOptions): Promise<Spec> {
  expect(isFields(options), "options", "an object");
  const { onEvent, ...lists } = options;
  expect(onEvent === undefined || isFunction(onEvent), "options.onEvent", "a function");
  const spec: Record<string, unknown> = { ...lists };
  const resources: Record<string, Map<string, unknown>> = {};
  for (const list of LISTS) {
    const given = options[list] ?? [];
    expect(Array.isArray(given), `options.${list}`, "an array");
    const described: object[] = [];
    resources[list] = new Map();
    for (const [index, item] of given.entries()) {
      const field = `options.${list}[${index}]`;
      const resource = list === "skills" && typeof item === "string" ? { markdown: item } : item;
      expect(isFields(resource), field, "an object");
      const description = await DESCRIBE[list](resource as never, field);
      described.push(description);
      resources[list].set(description.name, resource);
    }
    spec[list] = described;
  }
  const json = toJson(spec, "options", "invalid_resource");
  return { json, ...schemasOf(options.tools ?? [], json.length), resources: resources as Resources };
}

/** The schemas count towards the limit together with the `size` of the other options. */
function schemasOf(tools: readonly Tool[], size: number): Pick<Spec, "schemas" | "size"> {
  const schemas = tools.map(({ inputSchema }, index) => {
    const field = `options.tools[${index}].inputSchema`;
    const schema = inputSchema == null ? "" : toJson(inputSchema, field, "invalid_resource");
    size += schema.length;
    checkLimit(size, LIMITS.json, "options");
    return schema;
  });
  return { schemas, size };
}

type Describers = {
  [List in keyof Resources]: (
    resource: NonNullable<ReturnType<Resources[List]["get"]>>,
    field: string,
  ) => { name: string } | Promise<{ name: string }>;
};

/** Only the fields named here reach the core, so callbacks and clients stay behind. */
const DESCRIBE: Describers = {
  tools(tool, field) {
    expect(isFunction(tool.execute), `${field}.execute`, "a function");
    // Such an object would serialise to its internals, which validate nothing.
    expect(
      !isFunction((tool.inputSchema as { parse?: unknown })?.parse),
      `${field}.inputSchema`,
      "JSON Schema; convert it with toJSONSchema()",
    );
    return { name: tool.name, description: tool.description ?? "", category: tool.category };
  },
  skills: describeSkill,
  connectors: describeConnector,
  databases(database, field) {
    expect(isFunction(database.query), `${field}.query`, "a function");
    return pick(database, "dialect", "rowLimit", "readOnly", "allowFunctions", "descriptions", "timeoutMs");
  },
  mcp(server, field) {
    const { listTools, callTool } = server.client ?? {};
    expect(isFunction(listTools) && isFunction(callTool), `${field}.client`, "an object with listTools and callTool");
    return pick(server, "timeoutMs");
  },
  knowledgeBases(base, field) {
    expect(isFunction(base.search), `${field}.search`, "a function");
    return pick(base);
  },
  agents(agent, field) {
    expect(isFunction(agent.call), `${field}.call`, "a function");
    return pick(agent);
  },
};

async function describeSkill(skill: Skill, field: string): Promise<{ name: string }> {
  expect(
    skill.files === undefined || isFields(skill.files),
    `${field}.files`,
    "an object of texts or functions by path",
  );
  const extras = { script: skill.script, files: Object.keys(skill.files ?? {}) };
  if (!("markdown" in skill)) {
    expect(typeof skill.content === "string", `${field}.content`, "a string");
    return { ...pick(skill, "content"), ...extras };
  }
  expect(typeof skill.markdown === "string", `${field}.markdown`, "a string");
  const { importSkill } = await loadImporters();
  return { ...JSON.parse(guard(() => importSkill(skill.markdown, field))), ...extras };
}

async function describeConnector(connector: Connector, field: string): Promise<{ name: string }> {
  const { openapi, actions = [], auth, fetch } = connector;
  expect(Array.isArray(actions) && (openapi || actions.length > 0), field, "given `openapi` or a list of `actions`");
  expect(fetch === undefined || isFunction(fetch), `${field}.fetch`, "a function");
  const own = {
    ...pick(connector, "baseUrl", "redirectOrigins", "timeoutMs"),
    auth: auth && typeof auth !== "function" ? credentialsOf(auth) : null,
  };
  if (!openapi) return { ...own, actions } as typeof own;
  const place = `${field}.openapi`;
  expect(!ArrayBuffer.isView(openapi), place, "text or an object, not bytes");
  const text = typeof openapi === "string" ? openapi : toJson(openapi, place, "invalid_resource");
  const { importOpenApi } = await loadImporters();
  const imported = JSON.parse(guard(() => importOpenApi(text, String(connector.name), place)));
  return { ...imported, ...own, actions: [...actions, ...imported.actions] };
}

/** The name, the description and these fields, where they are set. */
function pick<T extends { name: string }>(resource: T, ...keys: (keyof T)[]): { name: string } {
  const entries = ["name", "description", ...keys].map((key) => [key, resource[key as keyof T]]);
  return Object.fromEntries(entries.filter(([, value]) => value != null));
}
