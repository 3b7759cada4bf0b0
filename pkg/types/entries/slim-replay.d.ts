export { type Contents, contentsOf } from "../replay/contents.js";
export { type CachePricing, type CostedTurn, inputCost } from "../replay/cost.js";
export { type Recording, readRecording } from "../replay/recording.js";
export { inspect, type ReplayOptions, replay, type Turn } from "../replay/replay.js";
export { catalogCost, EAGER, readToolSource, surfaceCost } from "../replay/tools.js";
