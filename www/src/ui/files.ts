const MAX_MEGABYTES = 200;

/** Refuses a file that would exhaust the tab's memory, before any of it is read. */
export function checkSize({ size }: File): void {
  if (size > MAX_MEGABYTES * 1e6) throw new Error(`it is over the limit of ${MAX_MEGABYTES} MB`);
}
