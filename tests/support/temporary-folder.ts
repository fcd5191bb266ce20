import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

// Fixtures outlive the tests that make them, so a run keeps them all in one folder and removes that.
export function setup() {
  const folder = (process.env.TMPDIR = mkdtempSync(path.join(tmpdir(), "factloom-")));
  return () => rmSync(folder, { recursive: true, force: true });
}
