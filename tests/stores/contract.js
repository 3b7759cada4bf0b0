// What every store must do, written so that it runs in any runtime.

const TEXTS = {
  empty: "",
  halves: "\ud83d and \udc00, alone",
  marks: '\ufeffa BOM, a NUL \0, CRLF\r\n and "quotes"',
  // An odd start puts a pair across any even boundary.
  "larger than a row": `x${"🎉".repeat(1_200_000)}`,
  "dear to escape": "\ud800\u0001".repeat(400_000),
  "../Key/with: 'odd' 글자%": "odd",
  "../key/with: 'odd' 글자%": "the same key in other letter case",
};

/** Returns the names of the rules that a store breaks. `open` makes a new handle to the same storage. */
export async function brokenRules(open) {
  const broken = [];
  const check = (rule, holds) => holds || broken.push(rule);
  const store = open();
  const keys = async (prefix) => [...(await store.keys(prefix))].sort().join();

  check("a missing key gives nothing", (await store.get("missing")) === undefined && (await keys("")) === "");
  await store.delete("missing");
  await Promise.all(Object.entries(TEXTS).map(([key, text]) => store.set(key, text)));
  for (const [key, text] of Object.entries(TEXTS)) check(`${key} comes back whole`, (await open().get(key)) === text);
  check("keys come back as they were", (await keys("")) === Object.keys(TEXTS).sort().join());
  check("keys are found by prefix", (await keys("../K")) === "../Key/with: 'odd' 글자%");

  const rivals = ["a".repeat(700_000), "b".repeat(400_000), "c"];
  await Promise.all(rivals.map((text) => open().set("larger than a row", text)));
  check("of overlapping writes, one wins whole", rivals.includes(await store.get("larger than a row")));
  for (const key of Object.keys(TEXTS)) await store.delete(key);
  check("deleted keys are gone", (await store.get("halves")) === undefined && (await keys("")) === "");
  return broken;
}
