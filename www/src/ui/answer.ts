import { useEffect, useState } from "preact/hooks";
import { messageOf } from "./words.ts";

/** The newest answer to an asynchronous question. The last one stays until the next arrives, so nothing flickers. */
export function useAnswer<T>(ask: () => Promise<T> | undefined, inputs: unknown[]): { value?: T; problem?: string } {
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    let isNewest = true;
    ask()?.then(
      (value) => isNewest && setAnswer({ value }),
      (error) => isNewest && setAnswer({ problem: messageOf(error) }),
    );
    return () => {
      isNewest = false;
    };
  }, inputs);
  return answer;
}
