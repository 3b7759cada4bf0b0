// The invented billing service's tools, as the files that a user would load.
import { MODULES, seeded } from "./project.ts";

const text = (description: string) => ({ type: "string", description });
const paging = {
  after: text("The id of the last item of the previous page"),
  limit: { type: "integer", minimum: 1, maximum: 100, description: "How many items to return" },
};
const object = (properties: object, ...required: string[]) => ({ type: "object", properties, required });

/** A server with the usual five tools for each kind of thing. */
function server(name: string, description: string, things: Record<string, Record<string, string>>): string {
  const tools = Object.entries(things).flatMap(([thing, descriptions]) => {
    const fields = Object.fromEntries(Object.entries(descriptions).map(([field, about]) => [field, text(about)]));
    const id = text(`The ${thing}'s id`);
    const query = text("Words to look for. Put a phrase in double quotes.");
    return [
      [`search_${thing}s`, `Find ${thing}s by their text, newest first.`, object({ query, ...paging }, "query")],
      [`get_${thing}`, `Read one ${thing}, with its history of changes.`, object({ id }, "id")],
      [
        `create_${thing}`,
        `Create a new ${thing} and return its id.`,
        object(fields, ...Object.keys(fields).slice(0, 1)),
      ],
      [`update_${thing}`, `Change some fields of one ${thing}. The rest stay.`, object({ id, ...fields }, "id")],
      [`archive_${thing}`, `Hide one ${thing} from searches, without deleting it.`, object({ id }, "id")],
    ].map(([name, description, inputSchema]) => ({ name, description, inputSchema }));
  });
  return JSON.stringify({ server: name, description, tools });
}

const tracker = () =>
  server("tracker", "The team's tickets, comments, milestones and releases", {
    ticket: { title: "One line that says what is wrong", body: "The details, in Markdown", assignee: "A user name" },
    comment: { body: "The comment, in Markdown", ticket: "The id of the ticket that it is on" },
    milestone: { title: "A short name", due: "The due date, as YYYY-MM-DD" },
    release: { version: "A semantic version, such as 2.4.0", notes: "What changed, for customers" },
  });

const monitoring = () =>
  server("monitoring", "Alerts, dashboards and incidents for production", {
    alert: { expression: "The metric query that fires it", channel: "Where to send it", wait: "How long it must hold" },
    dashboard: { title: "A short name", panels: "One metric query for each line" },
    incident: { summary: "What customers see", severity: "From sev1 to sev4", commander: "Who leads the response" },
  });

function billingApi(): string {
  const parameter = (place: string) => (entry: [string, object]) => ({
    name: entry[0],
    in: place,
    required: place === "path",
    schema: entry[1],
  });
  const id = [parameter("path")(["id", { type: "string" }])];
  const paths = MODULES.flatMap(({ name, type, amounts, states }) => {
    const money = amounts.map((amount) => [amount, { type: "integer", description: `The ${amount}, in cents` }]);
    const status = { type: "string", enum: states };
    const fields = { customer: text("The customer's id"), currency: text("An ISO 4217 code"), status };
    const schema = object({ ...fields, ...Object.fromEntries(money) }, "customer");
    const requestBody = { required: true, content: { "application/json": { schema } } };
    const filters = Object.entries({ status, ...paging }).map(parameter("query"));
    const operation = (operationId: string, summary: string, rest: object) => ({ operationId, summary, ...rest });
    const one = type.toLowerCase();
    return Object.entries({
      [`/${name}`]: {
        get: operation(`list${type}s`, `List ${name}, oldest first`, { parameters: filters }),
        post: operation(`create${type}`, `Create one ${one} for a customer`, { requestBody }),
      },
      [`/${name}/{id}`]: {
        get: operation(`get${type}`, `Read one ${one}`, { parameters: id }),
        put: operation(`replace${type}`, `Replace one ${one}`, { parameters: id, requestBody }),
      },
    });
  });
  return JSON.stringify({
    openapi: "3.1.0",
    info: { title: "Tally", version: "1", description: "The billing service's public API" },
    servers: [{ url: "https://tally.example/v1" }],
    paths: Object.fromEntries(paths),
  });
}

function ledger(): string {
  const next = seeded(7);
  const tables = MODULES.map(({ name, amounts, states }) => {
    const rows = Array.from({ length: 120 }, (_, index) => {
      const money = amounts.map(() => 500 + next(250_000));
      return `(${index + 1}, ${1 + next(40)}, '${states[next(3)]}', ${money}, date('2026-01-01', '+${next(90)} days'))`;
    });
    const columns = amounts.map((amount) => `${amount}_cents integer not null`);
    return `create table ${name} (id integer primary key, customer_id integer not null references customers,
      status text not null, ${columns}, created_on text not null); insert into ${name} values ${rows};`;
  });
  const customers = Array.from({ length: 40 }, (_, index) => `(${index + 1}, '${["DE", "FR", "KR", "US"][next(4)]}')`);
  return `create table customers (id integer primary key, country text not null);
    insert into customers values ${customers}; ${tables.join("\n")}`;
}

const SKILL = `---
name: money-migration
description: Move a module's amounts from floating point to whole cents, without downtime
---

# Moving a module to cents

Work on one module at a time, and finish it before starting the next.

1. Reconcile the module, and note how many rows differ from the bank. That is the figure to bring to zero.
2. Add a \`_cents\` column beside each amount. Never change the type of a column in place: it locks the table.
3. Fill the new columns with \`round(amount::numeric * 100)\`. Without the cast, the rounding repeats the fault.
4. Change the repository to read the new columns through \`cents()\`, which refuses anything but a whole number.
5. Run the module's tests, then reconcile again.

## When rows still differ

- A difference of exactly one cent is rounding. Look for a division that is still done on floats.
- A difference of a factor of 100 means that a caller still passes whole units.
- Yen and won have no minor unit, so their amounts are stored as they are.

## Afterwards

Keep the old columns until finance has closed a month on the new ones. Drop them in a migration of their own,
so that it can be rolled back alone.
`;

export const sampleFiles = (): File[] => [
  new File([billingApi()], "billing.json"),
  new File([tracker()], "tracker.json"),
  new File([monitoring()], "monitoring.json"),
  new File([ledger()], "ledger.sql"),
  new File([SKILL], "SKILL.md"),
];
