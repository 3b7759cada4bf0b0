// Installs Ollama and SmolLM2 into .tools, and serves them on a loopback port.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { fromConda } from "./conda.js";

export const MODEL = "smollm2";

const PREFIX = resolve(".tools/ollama");
const WEIGHTS = resolve(".tools/smollm2");
const HUB = "https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main";
const MODELFILE = `FROM ${WEIGHTS}
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
# Several threads wait on each other when the machine is busy.
PARAMETER num_thread 1
`;

const run = promisify(execFile);

async function downloadWeights() {
  await mkdir(WEIGHTS, { recursive: true });
  for (const name of ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]) {
    const path = join(WEIGHTS, name);
    if (existsSync(path)) continue;
    await run("curl", [
      "--silent",
      "--show-error",
      "--fail",
      "--location",
      "--output",
      `${path}.part`,
      `${HUB}/${name}`,
    ]);
    await rename(`${path}.part`, path);
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** `window` is the server's default, which Ollama would otherwise choose by the machine's video memory. */
export async function startOllama(window) {
  const ollama = fromConda(PREFIX, "ollama=0.24=cpu*", "ollama");
  await downloadWeights();
  const baseUrl = `http://127.0.0.1:${await freePort()}`;
  const env = { HOME: PREFIX, OLLAMA_HOST: baseUrl, OLLAMA_NO_CLOUD: "1", OLLAMA_CONTEXT_LENGTH: `${window}` };
  const server = spawn(ollama, ["serve"], { env, stdio: "ignore" });
  const exited = once(server, "exit");
  const stop = () => server.kill() && exited;
  const api = (path, body) =>
    fetch(`${baseUrl}/api/${path}`, body && { method: "POST", body: JSON.stringify(body) }).then((reply) =>
      reply.json(),
    );
  try {
    while (!(await api("version").catch(() => {}))) {
      if (server.exitCode !== null) throw new Error(`Ollama exited with code ${server.exitCode}`);
      await sleep(200);
    }
    if ((await api("show", { model: MODEL })).error) {
      await writeFile(join(PREFIX, "Modelfile"), MODELFILE);
      await run(ollama, ["create", MODEL, "--quantize", "q8_0", "--file", join(PREFIX, "Modelfile")], { env });
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { baseUrl, api, stop };
}
