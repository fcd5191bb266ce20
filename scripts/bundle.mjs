import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import { build } from "esbuild";

const root = path.join(import.meta.dirname, "..");

/**
 * A checkout also holds the development tools' packages, so an import of one would fail only for users of the tarball.
 * @param {import("esbuild").Metafile} metafile
 */
function requireDeclaredImports({ inputs }) {
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));
  const declared = Object.keys({ ...dependencies, ...optionalDependencies });
  for (const [file, { imports }] of Object.entries(inputs)) {
    for (const { path: name, external } of imports) {
      if (external && !isBuiltin(name) && !declared.some((known) => `${name}/`.startsWith(`${known}/`)))
        throw new Error(`${file} imports ${name}, which is not among the dependencies in package.json.`);
    }
  }
}

/** Bundles the command line, the server and every `*.worker.ts` into dist/, apart from Next. */
export async function bundle() {
  const workers = readdirSync(path.join(root, "lib"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".worker.ts"))
    .map((file) => ({ in: path.join("lib", file), out: path.basename(file, ".ts") }));
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: [{ in: "cli/main.ts", out: "cli" }, ...workers],
    outdir: "dist",
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    packages: "external",
    logLevel: "warning",
    metafile: true,
  });
  requireDeclaredImports(metafile);
}
