import { guard } from "../error.js";
import type { RunningTask } from "../generated/core.js";

type Step<Effect, Output> = { effect: Effect } | { done: Output };

/** Steps a task to its end. If `perform` throws, the task is abandoned and has changed nothing. */
export async function drive<Effect, Reply, Output>(
  task: RunningTask,
  perform: (effect: Effect) => Promise<Reply>,
  lastFailure: () => unknown = () => undefined,
): Promise<Output> {
  try {
    let step = guard(() => task.start()) as Step<Effect, Output>;
    while ("effect" in step) {
      const reply = await perform(step.effect);
      step = guard(() => task.resume(reply), lastFailure()) as Step<Effect, Output>;
    }
    return step.done;
  } finally {
    guard(() => task.free());
  }
}
