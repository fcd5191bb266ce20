import { readFileSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "@/lib/root";

const prompts = new Map<string, string>();

/** A file of prompts/, named without its ending, with the same line ends in any checkout. */
export function readPrompt(name: string): string {
  if (!prompts.has(name)) {
    const text = readFileSync(path.join(packageRoot, "prompts", `${name}.txt`), "utf8");
    prompts.set(name, text.replaceAll("\r", "").trimEnd());
  }
  return prompts.get(name)!;
}
