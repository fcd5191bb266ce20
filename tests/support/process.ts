import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { apiClient } from "./client";
import { endProcess, until } from "./servers";

const program = path.join(import.meta.dirname, "../../bin/factloom.mjs");

/** The built command line as a process of its own, with none of the caller's settings. */
function spawnFactloom(args: string[], settings: Record<string, string> = {}) {
  const env = { PATH: process.env.PATH, HF_HUB_OFFLINE: "1", PORT: "0", ...settings } as unknown as NodeJS.ProcessEnv;
  const child = spawn(process.execPath, [program, ...args], { env, cwd: import.meta.dirname });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  return { child, output };
}

export async function runFactloom(args: string[], settings: Record<string, string> = {}) {
  const { child, output } = spawnFactloom(args, settings);
  const [code] = await once(child, "close");
  return { code, ...output };
}

/** Serves from a process that can be killed. Needs `npm run build`. */
export async function serveFactloom(settings: Record<string, string>) {
  const { child, output } = spawnFactloom([], settings);
  const url = await until(() => {
    if (child.exitCode !== null) throw new Error(output.stderr);
    return /ready at (\S+)\n/.exec(output.stderr)?.[1];
  });
  const headers: Record<string, string> = settings.FACTLOOM_PASSWORD
    ? { authorization: `Bearer ${settings.FACTLOOM_PASSWORD}` }
    : {};
  return {
    ...apiClient(url, headers),
    url,
    child,
    output,
    end: (signal?: NodeJS.Signals) => endProcess(child, signal),
  };
}

export async function startFactloomWorker(settings: Record<string, string>) {
  const { child, output } = spawnFactloom(["worker"], settings);
  await until(() => {
    if (child.exitCode !== null) throw new Error(output.stderr);
    return output.stderr.includes("ready");
  });
  return { child, output, end: (signal?: NodeJS.Signals) => endProcess(child, signal) };
}
