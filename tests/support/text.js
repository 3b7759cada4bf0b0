import { crc32, deflateSync } from "node:zlib";

/** A small seeded generator of numbers in [0, 1). */
export function random(seed) {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const WORDS = {
  english:
    "the build failed because a module was missing and we should read its config before changing anything else".split(
      " ",
    ),
  code: [
    "const",
    "x",
    "=",
    "items.map((item)",
    "=>",
    "item.id);\n",
    "if",
    "(!ok)",
    "{\n",
    "}\n",
    "src/app/main.ts",
    "<|endoftext|>",
  ],
  korean: "빌드가 실패한 이유는 모듈이 없기 때문입니다 설정을 먼저 읽고 변경하세요 파일 경로 오류".split(" "),
  emoji: ["👩‍👩‍👧", "🎉🎉", "𝒳", "🇰🇷", "ok", "🧪"],
};
export const STYLES = Object.keys(WORDS);

/** `length` words of filler, different for each seed. */
export function filler(length, seed = 1, style = "english") {
  const next = random(seed * 7919 + 13);
  const words = WORDS[style];
  return `#${seed} ${Array.from({ length }, () => words[Math.floor(next() * words.length)]).join(" ")}.`;
}

/** A real, blank PNG, as base64. */
export function png(width, height) {
  const chunk = (type, data) => {
    const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    framed.writeUInt32BE(data.length);
    framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
    return framed;
  };
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const pixels = deflateSync(Buffer.alloc((Math.ceil(width / 8) + 1) * height));
  const signature = Buffer.from("89504e470d0a1a0a", "hex");
  return Buffer.concat([
    signature,
    chunk("IHDR", header),
    chunk("IDAT", pixels),
    chunk("IEND", Buffer.alloc(0)),
  ]).toString("base64");
}
