// A loopback provider with a scripted model. It enforces windows and pairing, and fails by seeded chance.
import { sizeOf } from "./auditor.js";
import { loopback, reply } from "./loopback.js";
import { random } from "./text.js";

/** Out of a thousand requests. */
const FAULTS = { rate_limit: 25, overloaded: 10, dropped: 10, half_sent: 10, hung: 2, late_error: 10 };

const SUMMARIES = [
  { text: "## Task\nRead every file in order. This summary is scripted." },
  { text: "## Task\nRead every file. This summary is scripted too." },
  { text: "" },
  { text: "## Task\nRead every", cutOff: true },
  { calls: [{ id: "call_stray", name: "read", input: {} }] },
  { status: 500 },
];

/** Deals from shuffled packs of `size`, blank but for `cards`, so that every card is sure to turn up. */
function dealer(cards, size, chance) {
  let pack = [];
  return () => {
    if (pack.length === 0) pack = Array.from({ length: size }, (_, index) => cards[index]);
    return pack.splice(chance() * pack.length, 1)[0];
  };
}

/** The model reads file 1 to file `steps`. It knows where it is only from the request in front of it. */
function nextReply(dialect, request, steps) {
  const inputs = request.messages.filter(dialect.isReply).flatMap(dialect.pieces);
  const step = Number(inputs.findLast(({ text }) => text.startsWith('{"file"'))?.text.match(/\d+/) ?? 0) + 1;
  if (step > steps) return { text: "Finished." };
  const parts = step % 10 === 0 ? ["head", "tail"] : ["head"];
  return { calls: parts.map((part) => ({ id: `call_${step}_${part}`, name: "read", input: { file: step, part } })) };
}

/** `windows` is by model id. Resolves to the server's URL and its log. */
export async function provider(t, wire, { windows, steps, seed }) {
  const { dialect } = wire;
  const chance = random(seed);
  const log = { invalid: [], overflows: [], faults: new Set(), summaries: new Set(), models: new Set() };

  const drawFault = dealer(
    Object.entries(FAULTS).flatMap(([name, share]) => Array(share).fill(name)),
    1000,
    chance,
  );
  // A summary can take several passes and needs all of them, so most draws are sound.
  const dealSummary = dealer(SUMMARIES, SUMMARIES.length * 2, chance);
  const drawSummary = () => dealSummary() ?? SUMMARIES[0];

  const url = await loopback(t, ({ body: request }, response) => {
    const refuse = (status, type, message, headers) => reply(response, status, wire.error(type, message), headers);
    try {
      dialect.validate(request, []);
    } catch (error) {
      log.invalid.push(error.message);
      return refuse(400, "invalid_request_error", error.message);
    }
    const [input, output, window] = [sizeOf(dialect, request), dialect.outputLimit(request), windows[request.model]];
    if (input + output > window) {
      log.overflows.push(request.model);
      return refuse(400, "invalid_request_error", wire.overflow(input, output, window));
    }

    const fault = drawFault();
    if (fault) log.faults.add(fault);
    if (fault === "hung") return;
    if (fault === "dropped") return response.destroy();
    if (fault === "overloaded") return refuse(529, "overloaded_error", "Overloaded", { "retry-after-ms": "20" });
    if (fault === "rate_limit") {
      const message = "This request would exceed 30,000 input tokens per minute. Please reduce the prompt length.";
      return refuse(429, "rate_limit_error", message, { "retry-after-ms": "5" });
    }

    const isSummary = dialect.userTexts(request.messages.at(-1)).some((text) => text.includes("Write the summary"));
    const script = isSummary ? drawSummary() : nextReply(dialect, request, steps);
    if (isSummary) log.summaries.add(script);
    if (script.status) return refuse(script.status, "api_error", "Internal server error");
    log.models.add(request.model);

    const body = wire.body({ calls: [], ...script }, input);
    const pieces = request.stream ? wire.events(body) : JSON.stringify(body).split(/(?=,)/);
    response.writeHead(200, { "content-type": request.stream ? "text/event-stream" : "application/json" });
    if (fault === "half_sent") {
      const sent = pieces.slice(0, chance() * (pieces.length - 1));
      return response.write(`${sent.join("")}\n`, () => response.destroy());
    }
    if (fault !== "late_error") return response.end(pieces.join(""));
    const error = wire.error("overloaded_error", "Overloaded");
    // A stream opens with an event that holds no output.
    response.end(request.stream ? pieces[0] + wire.errorEvent(error) : JSON.stringify(error));
  });
  return {
    url,
    log,
    sawEveryFault: () => log.faults.size === Object.keys(FAULTS).length && log.summaries.size === SUMMARIES.length,
  };
}
