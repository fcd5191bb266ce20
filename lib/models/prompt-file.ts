import { readFileSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "@/lib/root";

/** A file of prompts/, named without its ending, with the same line ends in any checkout. */
export const readPrompt = (name: string): string =>
  readFileSync(path.join(packageRoot, "prompts", `${name}.txt`), "utf8")
    .replaceAll("\r", "")
    .trimEnd();
