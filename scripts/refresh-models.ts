// Rewrites the bundled table of model limits from models.dev's API file.
//   node scripts/refresh-models.ts [PATH_OR_URL] [--out FILE]
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";

interface Listing {
  limit?: { context?: number; input?: number; output?: number };
  modalities?: { output?: string[] };
}

/** Model makers, then hosts with limits of their own. Routers and clouds only repeat these. */
const PROVIDERS = [
  ...["anthropic", "openai", "google", "xai", "mistral", "deepseek", "alibaba", "moonshotai", "minimax", "zai"],
  ...["cohere", "groq", "cerebras", "cloudflare-workers-ai"],
];
const HEADER = `# Limits from models.dev (MIT licence, copyright models.dev). Written by scripts/refresh-models.ts.
# A provider, then for each of its models: id, window, input limit, output limit. 0 is "not stated".`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { out: { type: "string", default: "src/models/table/limits.txt" } },
});
const source = positionals[0] ?? "https://models.dev/api.json";

async function load(): Promise<Record<string, { models?: Record<string, Listing> } | undefined>> {
  if (!/^https?:/i.test(source)) return new Response(readFileSync(source)).json();
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${source} answered ${response.status}`);
  return response.json();
}

function row([id, { limit, modalities }]: [string, Listing]): string[] {
  const figures = [limit?.context, limit?.input ?? 0, limit?.output ?? 0];
  const isChat = (modalities?.output ?? ["text"]).join() === "text" && !/embed|whisper|\s/i.test(id);
  return isChat && limit?.context && figures.every(Number.isInteger) ? [`${id} ${figures.join(" ")}`] : [];
}

const api = await load();
const lines = PROVIDERS.flatMap((provider) => {
  const rows = Object.entries(api[provider]?.models ?? {}).flatMap(row);
  if (rows.length === 0) console.warn(`${source} lists no models for ${provider}`);
  return rows.length > 0 ? [provider, ...rows.sort()] : [];
});
if (lines.length === 0) throw new Error(`${source} is not in the form of models.dev's api.json`);
writeFileSync(values.out, `${[HEADER, ...lines].join("\n")}\n`);
