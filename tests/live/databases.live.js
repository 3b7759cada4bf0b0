// The database cases against real servers. Each listens only on a socket in its own temporary folder.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import mysql from "mysql2/promise";
import pg from "pg";
import { databaseCases } from "../disclosure/support/database-cases.js";
import { fromConda } from "./conda.js";

const PREFIX = resolve(".tools/databases");
const NOBODY = 65534;
/** The servers refuse to run as root. */
const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
const run = (command, ...args) => execFileSync(command, args, { stdio: ["ignore", "ignore", "inherit"] });

/** conda-forge has no MariaDB server. These two packages hold its programs, and start no service. */
function fromApt() {
  if (!existsSync("/usr/sbin/mariadbd")) {
    run("apt-get", "update", "-qq");
    run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "mariadb-server-core", "mariadb-client-core");
  }
  return "/usr/sbin/mariadbd";
}

/** Initialises a folder, starts a server in it, and connects as soon as that works. */
async function start(commands, connect) {
  const folder = mkdtempSync(join(tmpdir(), "contextfold-"));
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  const [[initialise, ...setup], [serve, ...flags]] = commands(folder);
  execFileSync(initialise, setup, { ...user, cwd: folder, stdio: "pipe" });
  const server = spawn(serve, flags, { ...user, cwd: folder, stdio: "ignore" });
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill();
    await exited;
    rmSync(folder, { recursive: true });
  };
  for (let attempt = 0; ; attempt++) {
    try {
      const { query, end } = await connect(folder);
      return { query, exec: query, close: () => end().then(stop) };
    } catch (error) {
      if (attempt === 300 || server.exitCode !== null) throw await stop().then(() => error);
      await sleep(200);
    }
  }
}

async function connectPostgres(host) {
  const client = new pg.Client({ host, user: "test", database: "postgres" });
  await client.connect();
  return { query: async (sql) => (await client.query(sql)).rows, end: () => client.end() };
}

async function connectMysql(folder) {
  // With several statements allowed, the guard is all that stands in their way.
  const options = { socketPath: `${folder}/socket`, user: "root", multipleStatements: true, supportBigNumbers: true };
  const client = await mysql.createConnection(options);
  await client.query("CREATE DATABASE shop CHARACTER SET utf8mb4; USE shop");
  return { query: async (sql) => (await client.query(sql))[0], end: () => client.end() };
}

const mysqlFlags = (folder) => ["--no-defaults", `--datadir=${folder}/data`];
const listening = (folder) => [
  ...mysqlFlags(folder),
  `--socket=${folder}/socket`,
  "--skip-networking",
  "--skip-log-bin",
];

databaseCases("PostgreSQL", "postgres", () =>
  start(
    (folder) => [
      [
        fromConda(PREFIX, "postgresql", "initdb"),
        "-D",
        `${folder}/data`,
        "-U",
        "test",
        "-A",
        "trust",
        "-E",
        "UTF8",
        "--no-sync",
      ],
      [fromConda(PREFIX, "postgresql", "postgres"), "-D", `${folder}/data`, "-k", folder, "-h", ""],
    ],
    connectPostgres,
  ),
);

databaseCases("MariaDB", "mysql", () => {
  const server = fromApt();
  const initialise = (folder) => [
    "mariadb-install-db",
    ...mysqlFlags(folder),
    "--auth-root-authentication-method=normal",
  ];
  return start((folder) => [initialise(folder), [server, ...listening(folder)]], connectMysql);
});

databaseCases("MySQL", "mysql", () => {
  const server = fromConda(PREFIX, "mysql-server", "mysqld");
  const initialise = (folder) => [server, ...mysqlFlags(folder), "--initialize-insecure"];
  return start((folder) => [initialise(folder), [server, ...listening(folder), "--mysqlx=OFF"]], connectMysql);
});
