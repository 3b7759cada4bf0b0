// An invented billing service, generated from a list of its modules.

export interface Module {
  /** The folder and the table. */
  name: string;
  type: string;
  /** The columns that hold money. */
  amounts: [string, ...string[]];
  states: [string, string, string];
}

export const MODULES: Module[] = [
  { name: "invoices", type: "Invoice", amounts: ["subtotal", "tax", "total"], states: ["draft", "open", "paid"] },
  { name: "payments", type: "Payment", amounts: ["amount", "fee"], states: ["pending", "captured", "settled"] },
  { name: "refunds", type: "Refund", amounts: ["amount"], states: ["requested", "approved", "sent"] },
  { name: "credits", type: "Credit", amounts: ["granted", "remaining"], states: ["issued", "applied", "expired"] },
  { name: "subscriptions", type: "Subscription", amounts: ["price", "discount"], states: ["trial", "active", "ended"] },
  { name: "coupons", type: "Coupon", amounts: ["value", "minimum"], states: ["draft", "live", "retired"] },
  { name: "payouts", type: "Payout", amounts: ["gross", "fee", "net"], states: ["queued", "sent", "received"] },
  { name: "disputes", type: "Dispute", amounts: ["claimed", "fee"], states: ["opened", "contested", "closed"] },
  { name: "quotes", type: "Quote", amounts: ["subtotal", "total"], states: ["draft", "sent", "accepted"] },
  { name: "statements", type: "Statement", amounts: ["opening", "closing"], states: ["open", "final", "mailed"] },
  { name: "orders", type: "Order", amounts: ["goods", "shipping", "total"], states: ["placed", "packed", "shipped"] },
  { name: "deposits", type: "Deposit", amounts: ["held", "returned"], states: ["held", "reviewed", "released"] },
  { name: "transfers", type: "Transfer", amounts: ["amount", "fee"], states: ["created", "sent", "cleared"] },
  { name: "commissions", type: "Commission", amounts: ["base", "earned"], states: ["accrued", "approved", "paid"] },
  { name: "expenses", type: "Expense", amounts: ["net", "tax"], states: ["filed", "approved", "repaid"] },
  { name: "vouchers", type: "Voucher", amounts: ["value", "spent"], states: ["printed", "sold", "redeemed"] },
  { name: "reminders", type: "Reminder", amounts: ["overdue", "penalty"], states: ["due", "sent", "settled"] },
  { name: "adjustments", type: "Adjustment", amounts: ["amount"], states: ["proposed", "approved", "booked"] },
];

/** The same numbers on every run, from 0 up to `limit`. */
export function seeded(seed: number): (limit: number) => number {
  let state = seed + 1;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
}

const lines = <T>(items: T[], line: (item: T, index: number) => string) => items.map(line).join("\n");
const capital = (word: string) => word.replace(/^./, (first) => first.toUpperCase());

export function repository({ name, type, amounts, states }: Module, inCents: boolean): string {
  const column = (amount: string) => (inCents ? `${amount}_cents` : amount);
  const transition = (state: string, index: number) => `
  /** Moves a ${states[index]} ${type.toLowerCase()} on. A repeated call changes nothing. */
  async mark${capital(state)}(id: string, actor: Actor): Promise<${type}> {
    return this.db.transaction(async (tx) => {
      const row = await tx.one(sql\`select * from ${name} where id = \${id} for update\`);
      if (row.status === "${state}") return fromRow(row);
      if (row.status !== "${states[index]}") throw new Conflict(\`${type} \${id} is \${row.status}\`);
      const updated = await tx.one(sql\`update ${name} set status = '${state}' where id = \${id} returning *\`);
      await audit(tx, actor, "${name}.${state}", { id, ${amounts[0]}: row.${column(amounts[0])} });
      return fromRow(updated);
    });
  }`;
  const total = (amount: string) => `
  async sum${capital(amount)}(customerId: string, period: Period): Promise<${inCents ? "Cents" : "number"}> {
    const rows = await this.db.many(sql\`
      select ${column(amount)} from ${name}
      where customer_id = \${customerId} and created_at >= \${period.start} and created_at < \${period.end}\`);
    return ${inCents ? `sumCents(rows.map((row) => cents(row.${column(amount)})))` : `Math.round(rows.reduce((sum, row) => sum + Number(row.${amount}), 0) * 100) / 100`};
  }`;
  return `import { type Actor, audit } from "../audit";
import { type Database, type Row, sql } from "../db";
import { Conflict, NotFound } from "../errors";
${inCents ? 'import { type Cents, cents, sumCents } from "../money";\n' : ""}import type { Page, Period } from "../paging";

export interface ${type} {
  id: string;
  customerId: string;
  status: ${states.map((state) => `"${state}"`).join(" | ")};
  currency: string;
${lines(amounts, (amount) => `  ${amount}: ${inCents ? "Cents" : "number"};`)}
  createdAt: Date;
}

const fromRow = (row: Row): ${type} => ({
  id: row.id,
  customerId: row.customer_id,
  status: row.status,
  currency: row.currency,
${lines(amounts, (amount) => `  ${amount}: ${inCents ? "cents" : "parseFloat"}(row.${column(amount)}),`)}
  createdAt: new Date(row.created_at),
});

export class ${type}Repository {
  constructor(private readonly db: Database) {}

  async get(id: string): Promise<${type}> {
    const row = await this.db.maybe(sql\`select * from ${name} where id = \${id}\`);
    if (!row) throw new NotFound(\`No ${type.toLowerCase()} has the id \${id}\`);
    return fromRow(row);
  }

  async list(customerId: string, { after = "", limit }: Page): Promise<${type}[]> {
    const rows = await this.db.many(sql\`
      select * from ${name} where customer_id = \${customerId} and id > \${after} order by id limit \${limit}\`);
    return rows.map(fromRow);
  }
${lines(states.slice(1), transition)}
${lines(amounts, total)}
}
`;
}

function tests({ name, type, amounts, states }: Module): string {
  const next = seeded(name.length);
  const sums = (amount: string) =>
    lines(["EUR", "USD", "GBP"], (currency) => {
      const [first, second] = [next(90_000), next(9000)];
      return `
  it("sums ${amount} over a month in ${currency}", async () => {
    await seed("${name}", [
      { customerId: "cus_1", currency: "${currency}", status: "${states[1]}", ${amount}: money("${(first / 100).toFixed(2)}") },
      { customerId: "cus_1", currency: "${currency}", status: "${states[2]}", ${amount}: money("${(second / 100).toFixed(2)}") },
    ]);
    expect(await ${name}.sum${capital(amount)}("cus_1", march)).toBe(money("${((first + second) / 100).toFixed(2)}"));
  });`;
    });
  return `import { db, march, money, seed } from "../../test/support";
import { ${type}Repository } from "./repository";

describe("${type}Repository", () => {
  const ${name} = new ${type}Repository(db);
${lines(amounts, sums)}
});
`;
}

export function projectFiles(): Map<string, string> {
  return new Map(
    MODULES.flatMap((module): [string, string][] => [
      [`src/${module.name}/repository.ts`, repository(module, false)],
      [`src/${module.name}/repository.test.ts`, tests(module)],
    ]),
  );
}

/** The nightly comparison of one module's rows with the bank's figures. */
export function reconciliationLog({ name, amounts, states }: Module, isFixed: boolean): string {
  const next = seeded(Number.parseInt(name.slice(0, 5), 36));
  const entries = Array.from({ length: 50 + next(130) }, (_, index) => {
    const [expected, isOff] = [1000 + next(480_000), next(9) === 0 && !isFixed];
    const time = new Date(Date.UTC(2026, 2, 31, 2, 0, index * 2, next(1000))).toISOString();
    const booked = isOff ? (expected - 1) / 100 + 0.004999999 : (expected / 100).toFixed(2);
    const row = `${name.slice(0, 3)}_${40_000 + index * 7} customer=cus_${next(900)} status=${states[next(3)]}`;
    return `${time} ${isOff ? "WARN mismatch" : "INFO matched"} ${row} ${amounts[0]}=${booked} bank=${(expected / 100).toFixed(2)}`;
  });
  const mismatches = entries.filter((entry) => entry.includes("WARN")).length;
  const shown = isFixed ? ["The last 20 rows:", ...entries.slice(-20)] : entries;
  return `Checked ${entries.length} ${name}: ${mismatches} differ from the bank.\n${shown.join("\n")}`;
}
