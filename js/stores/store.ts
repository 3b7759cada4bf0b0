import type { MaybePromise } from "../abort.js";

/** Where archived text is kept. A `Map` will do. Conversations can share one. */
export interface Store {
  /** The text last set for `key`, or nothing. */
  get(key: string): MaybePromise<string | null | undefined>;
  /** Must throw or reject unless the text is safely kept. */
  set(key: string, text: string): MaybePromise<unknown>;
}
