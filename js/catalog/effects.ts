// Performs what the core asks for. Every decision has been made by then.
import { bounded, type CallbackOptions } from "../abort.js";
import { describe, guard } from "../error.js";
import type { RunningTask } from "../generated/core.js";
import type { CatalogEffect } from "../generated/types/CatalogEffect.js";
import { toJson } from "../wasm/json.js";
import { drive } from "../wasm/task.js";
import { publish } from "./events.js";
import { credentialsOf, send } from "./http.js";
import { callTool, type Keep, listTools } from "./mcp.js";
import { loadSqlGuard } from "./modules.js";
import type { InnerCall, ViewOptions } from "./options.js";
import type { Resources } from "./spec.js";
import { tagRows, textOf } from "./values.js";

/** What all of a catalog's tasks may reach. */
export interface Shared {
  resources: Resources;
  relist(server: string): Promise<unknown>;
}

/** What one task may reach. */
export interface Reach extends Shared {
  callbacks: Pick<ViewOptions, "approve" | "selectTools" | "rankTools" | "onEvent" | "timeoutMs">;
  keep?: Keep;
}

/** Runs a task. An abort is passed to it like a failure, so that its audit record is still written. */
export function run<Output>(task: RunningTask, reach: Reach, signal: AbortSignal | undefined): Promise<Output> {
  const began = Date.now();
  return drive<CatalogEffect, string | null, Output>(task, async (effect) => {
    if (effect.type === "emit") {
      publish(reach.callbacks.onEvent, effect.event, began);
      return "{}";
    }
    try {
      const { timeoutMs } = "timeoutMs" in effect ? effect : reach.callbacks;
      const value = await bounded((options) => perform(effect, reach, options), signal, timeoutMs ?? undefined);
      return toJson({ value }, "its answer", "invalid_resource");
    } catch (thrown) {
      return signal?.aborted ? null : toJson({ failed: describe(thrown) }, "error", "internal");
    }
  });
}

async function perform(effect: Exclude<CatalogEffect, { type: "emit" }>, reach: Reach, options: CallbackOptions) {
  const { resources, callbacks, keep = String } = reach;
  const { signal } = options;
  switch (effect.type) {
    case "runTool":
      return textOf(await named(resources.tools, effect.tool).execute(effect.input, options));
    case "searchKnowledge":
      return textOf(await named(resources.knowledgeBases, effect.name).search(effect.query, options));
    case "callAgent":
      return textOf(await named(resources.agents, effect.name).call(effect.task, options));
    case "readSkillFile": {
      const file = named(resources.skills, effect.skill).files?.[effect.path];
      return textOf(typeof file === "function" ? await file(options) : file);
    }
    case "credentials": {
      const { auth } = named(resources.connectors, effect.connector);
      return credentialsOf(typeof auth === "function" ? await auth(options) : auth);
    }
    case "http":
      return send(named(resources.connectors, effect.connector), effect, signal, keep);
    case "checkSql": {
      const { checkSql } = await loadSqlGuard();
      return JSON.parse(guard(() => checkSql(JSON.stringify(effect.check))));
    }
    case "query":
      return tagRows(await named(resources.databases, effect.database).query(effect.sql, options), effect.mayWrite);
    case "listTools":
      return listTools(named(resources.mcp, effect.server).client, effect.cursor, {
        signal,
        timeout: effect.timeoutMs,
      });
    case "relist":
      return reach.relist(effect.server);
    case "callTool": {
      const { client } = named(resources.mcp, effect.server);
      return callTool(client, effect.tool, effect.input, { signal, timeout: effect.timeoutMs }, keep);
    }
    case "approve":
      return callbacks.approve?.(effect.call as InnerCall, options);
    case "select": {
      const { prompt, request, tools, max } = effect;
      return callbacks.selectTools?.({ prompt, request, tools, max }, options);
    }
    case "rank": {
      const { query, tools, limit } = effect;
      return callbacks.rankTools?.({ query, tools, limit }, options);
    }
  }
}

function named<Resource>(resources: Map<string, Resource>, name: string): Resource {
  const resource = resources.get(name);
  if (!resource) throw new Error(`the name ${JSON.stringify(name)} is not well-formed Unicode`);
  return resource;
}
