import { expect } from "../error.js";
import type { ArchiveEntry } from "../generated/types/ArchiveEntry.js";
import { deleteKeys } from "../stores/guarded.js";
import type { Session } from "./session.js";

/** The state changes last, so a deletion that failed half-way can be run again. */
export async function deleteArchive(session: Session, signal: AbortSignal | undefined): Promise<void> {
  expect(typeof session.store.delete === "function", "options.store", "an object with delete, to delete an archive");
  expect(!session.queue.isReentered, "deleteArchive", "called from outside this context's callbacks");
  await session.queue.run(async () => {
    const prefix = session.use((core) => core.storePrefix());
    const known = session.use((core) => (core.archived() as ArchiveEntry[]).map(({ id }) => core.storeKey(id)));
    await deleteKeys(session.useStore, prefix, known, signal);
    session.use((core) => core.forgetArchive());
  }, signal);
}
