import type { Recording } from "../replay/recording.js";
import type { Arguments } from "./arguments.js";
export declare function replayCommand(recording: Recording, { json, options }: Arguments): Promise<number>;
