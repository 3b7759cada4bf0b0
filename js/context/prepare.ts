import type { CallOptions } from "../abort.js";
import type { Compaction } from "../generated/types/Compaction.js";
import type { Prepared as CorePrepared } from "../generated/types/Prepared.js";
import type { Session } from "./session.js";
import { inTurn } from "./turn.js";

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

/** @internal */
export function prepare<Body>(session: Session, body: Body, options: PrepareOptions): Promise<Prepared<Body>> {
  return inTurn(session, body, options, async (session, { request, means }) => {
    const prepared = await session.run<CorePrepared>((core) => core.prepare(request), options.signal, means);
    return {
      request: means.build(prepared.layout, prepared.model, prepared.outputLimit) as Body,
      ...figuresOf(prepared),
    };
  });
}

export function figuresOf({ tokens, threshold, compaction }: CorePrepared): Omit<Prepared<never>, "request"> {
  return { tokens, threshold, ...(compaction && { compaction }) };
}
