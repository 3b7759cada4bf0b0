// The task in each example: a made-up build log that is longer than the model should hold at once.

export const task = "Read all 100 pages of the build log, then tell me which step failed.";
export const description = "Reads one page of the build log.";
export const schema = { type: "object" as const, properties: { page: { type: "integer" } }, required: ["page"] };

export function readLog(input: unknown): string {
  const page = Number(Object(input).page);
  const steps = Array.from({ length: 100 }, (_, index) => page * 100 + index);
  const lines = steps.map(
    (step) => `step ${step} ${step === 142 ? "FAILED: no space left" : "passed"} after ${step % 97} ms`,
  );
  return `Page ${page}\n${lines.join("\n")}`;
}
