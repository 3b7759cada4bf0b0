import assert from "node:assert/strict";

const image = (data) => ({ inlineData: { mimeType: "image/png", data } });
const having = (field, parts) => parts.flatMap((part) => part[field] ?? []);

function pieces({ parts = [] }) {
  return parts.flatMap(({ text, inlineData, functionCall, functionResponse }) => {
    if (inlineData) return [{ image: inlineData.data }];
    if (functionCall) return [{ text: JSON.stringify(functionCall.args) }];
    if (!functionResponse) return [{ text }];
    // The placeholder of an archived image can only follow the response's own text.
    const texts = Object.values(functionResponse.response).flatMap((text) => text.split(/\n(?=\[attachment archived)/));
    return [...texts.map((text) => ({ text })), ...pieces(functionResponse)];
  });
}

export const gemini = {
  format: "gemini",
  model: "gemini-3-pro-preview",
  list: "contents",
  outputLimit: (request) => request.config.maxOutputTokens,

  body: ({ system, messages, tools = [], outputLimit = 1000 }) => ({
    config: {
      maxOutputTokens: outputLimit,
      ...(system && { systemInstruction: system }),
      ...(tools.length > 0 && {
        tools: [{ functionDeclarations: tools.map((name) => ({ name, description: name })) }],
      }),
    },
    contents: messages,
  }),
  user: (text, images = []) => [{ role: "user", parts: [{ text }, ...images.map(image)] }],
  // The calls have no ids, as is usual.
  step({ thinking, says, calls = [], interjection }) {
    const parts = [
      ...(thinking ? [{ text: thinking, thought: true }] : []),
      ...(says ? [{ text: says }] : []),
      ...calls.map(({ name, input }, index) => ({
        functionCall: { name, args: input },
        ...(index === 0 && { thoughtSignature: "c2lnbmVk" }),
      })),
    ];
    const responses = calls.map(({ name, result, images = [], isError }) => ({
      functionResponse: {
        name,
        response: { [isError ? "error" : "output"]: result },
        ...(images.length > 0 && { parts: images.map(image) }),
      },
    }));
    const answer = { role: "user", parts: interjection ? [...responses, { text: interjection }] : responses };
    return [{ role: "model", parts }, ...(calls.length ? [answer] : [])];
  },
  response: (text, { cutOff, callsTool } = {}) => ({
    candidates: [
      {
        content: {
          role: "model",
          parts: [
            { text },
            ...(callsTool ? [{ functionCall: { name: "read", args: {} }, thoughtSignature: "c2ln" }] : []),
          ],
        },
        finishReason: cutOff ? "MAX_TOKENS" : "STOP",
      },
    ],
  }),

  isReply: (content) => content.role === "model",
  userTexts: ({ role, parts }) => (role === "user" ? having("text", parts) : []),
  pieces,
  header: ({ config: { systemInstruction: system, tools } }) => ({
    system: typeof system === "string" ? [system] : having("text", system?.parts ?? []),
    tools: tools ?? [],
  }),

  validate({ contents }) {
    let open = [];
    for (const [index, { role, parts }] of contents.entries()) {
      assert.ok(["user", "model"].includes(role), "a known role");
      assert.ok(parts.length > 0 && parts.every((part) => part.text !== ""), "nothing is empty");
      const responses = having("functionResponse", parts);
      assert.deepEqual(
        responses.map(({ name }) => name),
        open,
        "one response for each call before",
      );
      assert.ok(
        responses.every(({ response }) => typeof response === "object"),
        "a response is an object",
      );
      open = having("functionCall", parts).map(({ name }) => name);
      if (open.length === 0) continue;
      assert.equal(contents[index - 1]?.role, "user", "a call follows the user or a response");
      assert.ok(parts.find((part) => part.functionCall).thoughtSignature, "the first call is signed");
    }
    assert.deepEqual(open, [], "no call is left open");
  },
};
