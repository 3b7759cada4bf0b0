// Checks a context's requests against the guarantees, with a tokenizer that is not ours.
import assert from "node:assert/strict";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

const IMAGE_TOKENS = 85;
const counted = new Map();

export function count(text) {
  if (!counted.has(text)) counted.set(text, countTokens(text, { disallowedSpecial: new Set() }));
  return counted.get(text);
}

export function deepFreeze(value) {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  }
  return value;
}

const contentOf = (piece) => piece.text ?? piece.image;
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const piecesOf = (dialect, body) => body[dialect.list].flatMap(dialect.pieces);

export function sizeOf(dialect, request) {
  const pieces = piecesOf(dialect, request);
  const { system, tools } = dialect.header(request);
  const apart = system.filter((text) => !pieces.some((piece) => piece.text === text));
  const content = sum(pieces.map((piece) => (piece.image ? IMAGE_TOKENS : count(piece.text))));
  return content + 4 * request[dialect.list].length + sum(apart.map(count)) + count(JSON.stringify(tools));
}

/** All the text that the model would see. */
export function textOf(dialect, request) {
  return [...dialect.header(request).system, ...piecesOf(dialect, request).map((piece) => piece.text ?? "")].join("\n");
}

/** The indices at which a model was asked to speak. */
export function turnEnds(dialect, messages) {
  const ends = messages.map((_, index) => index + 1);
  return ends.filter(
    (end) => !dialect.isReply(messages[end - 1]) && (end === messages.length || dialect.isReply(messages[end])),
  );
}

export class Auditor {
  pins = [];
  #previous;
  #hasRoom = true;
  #archived = [];
  #accounted = new Set();

  constructor(dialect, window) {
    this.dialect = dialect;
    this.window = window;
  }

  /** Guarantees 1 and 2, which hold for summary requests too. */
  checkSendable(request, body) {
    const { dialect, window } = this;
    const size = sizeOf(dialect, request) + (dialect.outputLimit(request) ?? 0);
    assert.ok(size <= window, `${size} tokens with the output limit, in a window of ${window}`);
    dialect.validate(request, body[dialect.list]);
    assert.ok(
      piecesOf(dialect, request).every((piece) => contentOf(piece).isWellFormed()),
      "no half of a surrogate pair",
    );
  }

  async check(context, body, { request, compaction }) {
    this.checkSendable(request, body);
    await this.#checkNothingLost(context, body, request);
    if (!compaction) this.#checkCache(request);
    this.#checkJob(body, request, compaction);
    this.#previous = request;
  }

  /** `does_not_fit` is right only when the parts that are never cut fill the window, by the model's own tokenizer. */
  checkRefusal(error, body) {
    if (error.code !== "does_not_fit") throw error;
    const { system, tools } = this.dialect.header(body);
    const never = [...system, JSON.stringify(tools), ...this.pins, ...this.#requests(body).at(-1)];
    assert.ok(sum(never.map(count)) > this.window * 0.7, `refused needlessly: ${error.message}`);
  }

  #requests(body) {
    return body[this.dialect.list].map(this.dialect.userTexts).filter((texts) => texts.length > 0);
  }

  async #checkNothingLost(context, body, request) {
    const shown = new Set(piecesOf(this.dialect, request).map(contentOf));
    const gone = piecesOf(this.dialect, body)
      .map(contentOf)
      .filter((text) => text && !shown.has(text) && !this.#accounted.has(text));
    if (gone.length === 0) return;
    for (const { id } of context.archived().slice(this.#archived.length))
      this.#archived.push(await context.restore(id));
    for (const text of gone) {
      assert.ok(
        this.#archived.findLast((stored) => stored.includes(text)),
        `lost: ${text.slice(0, 80)}`,
      );
      this.#accounted.add(text);
    }
  }

  #checkCache(request) {
    const { dialect } = this;
    if (!this.#previous) return;
    assert.equal(
      JSON.stringify(dialect.header(request)),
      JSON.stringify(dialect.header(this.#previous)),
      "same header",
    );
    this.#previous[dialect.list].forEach((before, index) => {
      const now = request[dialect.list][index];
      assert.ok(now === before || JSON.stringify(now) === JSON.stringify(before), `message ${index} broke the cache`);
    });
  }

  #checkJob(body, request, compaction) {
    const text = textOf(this.dialect, request);
    const requests = this.#requests(body);
    const never = [...this.dialect.header(body).system, ...this.pins, ...requests.at(-1)];
    for (const each of never) assert.ok(text.includes(each), `cut: ${each.slice(0, 80)}`);
    // Only a compaction may shorten the first request, or bring it back.
    if (compaction) this.#hasRoom = sum([...never, ...requests[0]].map(count)) < this.window * 0.4;
    for (const each of requests[0]) {
      assert.ok(
        text.includes(each) || (!this.#hasRoom && /archived as r\d+/.test(text)),
        `cut from the first request: ${each.slice(0, 80)}`,
      );
    }
  }
}
