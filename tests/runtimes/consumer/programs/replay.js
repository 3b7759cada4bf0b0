import { inspect, readRecording } from "contextfold/replay";

export default async () => (await inspect(readRecording('[{ "role": "user", "content": "Hello" }]'))).tokens > 0;
