// A script that stands in for a model. It learns things only from the requests that it is sent.

/** @typedef {{ id: string, type: "function", function: { name: string, arguments: string } }} Call */
/** @typedef {{ role: string, content: string | null, tool_calls?: Call[], tool_call_id?: string }} Message */

const FILES_TO_READ = 45;
const DETAIL = /rust-version = \\?"([\d.]+)/;
const CLOSING = /End your answer with "(.*)"/;

/** @param {Message[]} first @returns {Generator<Message, Message, Message[]>} */
function* script(first) {
  let [messages, calls] = [first, 0];
  /** @param {string} name @param {object} input @returns {Message} */
  const call = (name, input) => ({
    role: "assistant",
    content: null,
    tool_calls: [{ id: `call_${++calls}`, type: "function", function: { name, arguments: JSON.stringify(input) } }],
  });

  const skill = /^- (survey-\w+)/m.exec(messages[0]?.content ?? "")?.[1];
  yield call("read_skill", { name: skill });
  yield call("read_file", { path: "Cargo.toml" });
  messages = yield call("list_files", { path: "src" });
  const sources = messages.at(-1)?.content?.match(/^\S+\.rs$/gm) ?? [];
  for (const path of sources.slice(0, FILES_TO_READ)) messages = yield call("read_file", { path });

  /** @param {RegExp} pattern */
  const find = (pattern) => messages.map(({ content }) => pattern.exec(content ?? "")?.[1]).find(Boolean);
  if (!find(DETAIL)) messages = yield call("restore_tool_result", { query: "rust-version" });
  const answer = find(DETAIL) ? `The crate needs Rust ${find(DETAIL)}.` : "I could not find it.";
  // The skill was loaded many compactions ago, and still has to be in view.
  return { role: "assistant", content: `${answer} ${find(CLOSING) ?? ""}` };
}

/** @returns {(request: { messages: Message[] }) => Message} */
export function scriptedModel() {
  /** @type {ReturnType<typeof script> | undefined} */
  let steps;
  return ({ messages }) => {
    steps ??= script(messages);
    return steps.next(messages).value;
  };
}
