// A scripted coding session. No model wrote any of it.
import { MODULES, type Module, repository } from "./project.ts";
import { type Input, openWorkspace, SYSTEM_PROMPT, TOOLS } from "./workspace.ts";

/** A message in OpenAI's chat format. */
export interface Message {
  role: "system" | "user" | "assistant" | "tool";
  content: string | null;
  reasoning_content?: string;
  tool_calls?: { id: string; type: "function"; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

type Step = { says?: string; thinks?: string; calls?: [name: string, input: Input] };

const MONEY = `export type Cents = number & { readonly unit: "cents" };

export function cents(value: number | string): Cents {
  const amount = Number(value);
  if (!Number.isSafeInteger(amount)) throw new RangeError(\`\${value} is not a whole number of cents\`);
  return amount as Cents;
}

export const sumCents = (amounts: Cents[]): Cents => cents(amounts.reduce((sum, each) => sum + each, 0));
`;

function migrate(module: Module): Step[] {
  const { name, type, amounts } = module;
  const path = `src/${name}/repository.ts`;
  const columns = amounts.map(
    (amount) =>
      `alter table ${name} add column ${amount}_cents bigint;\nupdate ${name} set ${amount}_cents = round(${amount}::numeric * 100);\n`,
  );
  return [
    { says: `Now ${name}. First, how far it is from the bank today.`, calls: ["reconcile", { module: name }] },
    { calls: ["read_file", { path }] },
    { calls: ["read_file", { path: `src/${name}/repository.test.ts` }] },
    {
      thinks: `${type} keeps ${amounts.join(" and ")} as floats. fromRow parses them and the sums round only at the end, so an error can enter at both places. The tests build their amounts with money(), so they should hold in either unit. The old columns have to stay until finance signs off, which means adding new ones beside them.`,
      calls: ["write_file", { path: `migrations/${name}_cents.sql`, content: columns.join("") }],
    },
    { calls: ["write_file", { path, content: repository(module, true) }] },
    { calls: ["run_tests", { module: name }] },
    { says: "The tests pass. Checking against the bank again.", calls: ["reconcile", { module: name }] },
  ];
}

/** What the user asks, and the replies up to the user's next message. */
const CHAPTERS: { asks: string; steps: Step[] }[] = [
  {
    asks: "Finance says that last night's reconciliation is a cent off on some invoices. Can you find out why? Don't change anything yet.",
    steps: [
      { says: "I'll start with the log.", calls: ["reconcile", { module: "invoices" }] },
      {
        thinks: "The mismatches all end in 4999999, just under half a cent. That looks like binary floating point.",
        calls: ["read_file", { path: "src/invoices/repository.ts" }],
      },
      {
        says: "Amounts are parsed as floats. Let me see how far that goes.",
        calls: ["search", { text: "parseFloat" }],
      },
      { calls: ["search", { text: "Math.round" }] },
      {
        says: `Money is held in floating point. An amount that should end in half a cent lands just below it and is rounded down, while the bank rounds it up. All ${MODULES.length} modules do the same, so I suggest storing whole cents everywhere.`,
      },
    ],
  },
  {
    asks: "Go ahead, starting with invoices, payments and refunds. Keep the old columns until finance has signed off.",
    steps: [
      { says: "One type for money comes first.", calls: ["write_file", { path: "src/money.ts", content: MONEY }] },
      ...MODULES.slice(0, 3).flatMap(migrate),
      { says: "Invoices, payments and refunds now use cents and match the bank. The old columns are still there." },
    ],
  },
  {
    asks: "Good. Do credits, subscriptions and coupons next.",
    steps: [
      ...MODULES.slice(3, 6).flatMap(migrate),
      { says: "Those three match the bank too. The smaller modules remain." },
    ],
  },
  {
    asks: "Finish the rest, then check that no floats are left.",
    steps: [
      ...MODULES.slice(6).flatMap(migrate),
      { calls: ["search", { text: "cents(row." }] },
      { calls: ["list_files", {}] },
      {
        says: "Every module stores whole cents, and each reconciliation is clean. The old columns remain, as you asked; one more migration can drop them once finance agrees.",
      },
    ],
  },
];

export const PROMPTS = CHAPTERS.map(({ asks }) => asks);

export const REPLIES: Message[][] = CHAPTERS.map(({ steps }, chapter) =>
  steps.map(({ says, thinks, calls }, step) => ({
    role: "assistant",
    content: says ?? null,
    ...(thinks && { reasoning_content: thinks }),
    ...(calls && {
      tool_calls: [
        {
          id: `call_${chapter}_${step}`,
          type: "function",
          function: { name: calls[0], arguments: JSON.stringify(calls[1]) },
        },
      ],
    }),
  })),
);

/** The whole session as a request body, with each call answered by the workspace. */
export function sampleConversation(): object {
  const runTool = openWorkspace();
  const withResults = (reply: Message): Message[] => [
    reply,
    ...(reply.tool_calls ?? []).map(
      ({ id, function: call }): Message => ({
        role: "tool",
        tool_call_id: id,
        content: runTool(call.name, JSON.parse(call.arguments)),
      }),
    ),
  ];
  const messages = REPLIES.flatMap((replies, chapter) => [
    { role: "user", content: PROMPTS[chapter] },
    ...replies.flatMap(withResults),
  ]);
  return { model: "gpt-4o", tools: TOOLS, messages: [{ role: "system", content: SYSTEM_PROMPT }, ...messages] };
}
