import type { MaybePromise } from "../abort.js";
/** Where archived text is kept. A `Map` will do. Conversations can share one. */
export interface Store {
    /** The text last set for `key`, or nothing. */
    get(key: string): MaybePromise<string | null | undefined>;
    /** Must throw or reject unless the text is safely kept. */
    set(key: string, text: string): MaybePromise<unknown>;
    /** Needed only by `deleteArchive`. A key that is not there is no error. */
    delete?(key: string): MaybePromise<unknown>;
    /**
     * At least the keys that start with `prefix`. With it, `deleteArchive` also finds what the state
     * does not list: the writes of an aborted call, or of another branch of the conversation.
     */
    keys?(prefix: string): MaybePromise<Iterable<string>>;
}
