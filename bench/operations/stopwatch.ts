/** Returns the median milliseconds of `work`, given a fresh result of `setUp` each time. */
export type Time = <T = undefined>(work: (given: T) => unknown, setUp?: () => T | Promise<T>) => Promise<number>;

/** Travels to each runtime as source, so it uses nothing from around it. */
export const time: Time = async (work, setUp) => {
  const samples: number[] = [];
  // Some runtimes' clocks tick once a millisecond, so quick work is timed in batches.
  for (let batch = 1, spent = 0; samples.length < 5 || (spent < 150 && samples.length < 15); ) {
    const given = [];
    for (let index = 0; index < batch; index++) given.push(await setUp?.());
    const start = performance.now();
    for (const each of given) await work(each as never);
    const elapsed = performance.now() - start;
    spent += elapsed;
    if (elapsed < 8) [batch, samples.length] = [batch * 2, 0];
    else samples.push(elapsed / batch);
  }
  return samples.sort((a, b) => a - b)[samples.length >> 1] ?? Number.NaN;
};

export interface Subject {
  contextfold: typeof import("contextfold");
  time: Time;
}

/** The source of a `Subject`, with `more` fields. */
export const subject = (more = ""): string => `{ contextfold: await import("contextfold"), time: ${time}, ${more} }`;
