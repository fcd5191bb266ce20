import { readFileSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "@/lib/root";

/** A file of prompts/, named without its ending. */
export const readPrompt = (name: string): string =>
  readFileSync(path.join(packageRoot, "prompts", `${name}.txt`), "utf8").trim();
