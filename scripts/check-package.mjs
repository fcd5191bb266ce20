import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, openAsBlob, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "./setup.mjs";

// Installs the packed tarball, or the package named as an argument, outside the checkout, and has it process files.
const folder = mkdtempSync(path.join(tmpdir(), "factloom-package-"));
process.once("exit", () => rmSync(folder, { recursive: true, force: true }));

/**
 * @param {string} cwd
 * @param {string[]} args
 */
const npm = (cwd, ...args) =>
  execFileSync("npm", [...args, "--loglevel=error"], { cwd, stdio: ["ignore", "ignore", "inherit"] });

/**
 * Uploads a file, and returns the document's address once it has facts.
 * @param {string} api
 * @param {string} name
 * @param {Blob} file
 */
async function extract(api, name, file) {
  const body = new FormData();
  body.set("file", file, `sample.${name.toLowerCase()}`);
  const address = `${api}/${(await (await fetch(api, { method: "POST", body })).json()).id}`;
  await (await fetch(`${address}/events`)).text();
  const { status, error, factCount } = await (await fetch(address)).json();
  if (status !== "done" || factCount === 0)
    throw new Error(`The installed package left the ${name} file ${status}. ${error?.message ?? "It has no facts."}`);
  return address;
}

if (!process.argv[2]) npm(root, "pack", "--pack-destination", folder);
const wanted = process.argv[2] ?? path.join(folder, readdirSync(folder)[0] ?? "");
writeFileSync(path.join(folder, "package.json"), "{}");
npm(folder, "install", "--prefer-offline", wanted);

const env = {
  PATH: process.env.PATH,
  PORT: "0",
  FACTLOOM_DATA_DIR: path.join(folder, "data"),
  NODE_ENV: /** @type {const} */ ("production"),
};
const server = spawn(path.join(folder, "node_modules/.bin/factloom"), {
  cwd: folder,
  env,
  stdio: ["ignore", "ignore", "pipe"],
});
try {
  let url;
  for await (const line of createInterface(server.stderr)) {
    if ((url = /ready at (\S+)/.exec(line)?.[1])) break;
    console.error(line);
  }
  const page = await fetch(`${url}/`);
  const script = /src="(\/_next\/[^"]+)"/.exec(await page.text())?.[1];
  if (!page.ok || !(await fetch(`${url}${script}`)).ok)
    throw new Error("The installed package does not serve its pages.");

  const api = `${url}/api/documents`;
  const samples = path.join(root, "public/samples");
  const sample = await extract(api, "PDF", await openAsBlob(path.join(samples, readdirSync(samples)[0] ?? "")));
  // Its own downloads go back in, since each reader and writer loads its libraries only on first use.
  const review = await (await fetch(`${sample}/reviews`, { method: "POST", body: '{"check":"typos"}' })).json();
  const reviewAt = `${sample}/reviews/${review.id}`;
  while ((await (await fetch(reviewAt)).json()).status === "running") await sleep(100);
  await extract(api, "DOCX", await (await fetch(`${reviewAt}/export?format=docx`)).blob());
  for (const format of ["xlsx", "csv", "md"])
    await extract(api, format, await (await fetch(`${sample}/export?format=${format}`)).blob());
  console.log("The installed package serves, and reads PDF, DOCX, XLSX, CSV and Markdown.");
} finally {
  server.kill();
}
