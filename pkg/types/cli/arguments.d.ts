import { type FormatName } from "../formats/index.js";
import type { ReplayOptions } from "../replay/replay.js";
export declare const HELP: string;
export interface Arguments {
    command: "replay" | "inspect" | "help";
    file: string | undefined;
    format: FormatName | undefined;
    json: boolean;
    options: ReplayOptions;
}
export declare function readArguments(args: string[]): Arguments;
