import { readFileSync } from "node:fs";
import path from "node:path";
import type { Document } from "@/lib/documents/schemas/documents";
import { exportFormats } from "@/lib/exports/formats";
import { until } from "@/tests/support/servers";
import type { Server } from "../support/server";
import type { Input } from "./inputs";
import type { Timer } from "./timings";

const patienceSeconds = 900;

export async function review(server: Server, documentId: string, request: object): Promise<string> {
  const route = `/documents/${documentId}/reviews`;
  const { id } = await server.post(route, request);
  await until(async () => (await server.get(`${route}/${id}`)).status !== "running", patienceSeconds);
  return `${route}/${id}`;
}

export async function fillGrid(server: Server, documentId: string, { grid }: Input): Promise<string> {
  const { id } = await server.post("/grids", { name: "Figures", ...grid, documentIds: [documentId] });
  await until(async () => (await server.get(`/grids/${id}`)).status !== "filling", patienceSeconds);
  return id;
}

/** The graph is asked for as soon as the document is done, so its time is what is left of building it. */
export async function useUpload(server: Server, { file }: Input, timed: Timer): Promise<Document> {
  const followed = await timed("upload to done", () => server.follow(path.basename(file), readFileSync(file)));
  if (followed?.last.status === "failed" || !followed) throw new Error(`${file} could not be read.`);
  await timed("graph", () => server.get(`/graph?documentId=${followed.last.id}`));
  await timed("export xlsx", () => server.download(`/documents/${followed.last.id}/export?format=xlsx`));
  return followed.last;
}

/** Every feature that reads a document and needs no model. */
export async function useResults(server: Server, { id, pages, factCount }: Document, { word }: Input, timed: Timer) {
  const [at, scope, q] = [`/documents/${id}`, `documentId=${id}`, encodeURIComponent(word)];
  const reads = {
    outline: `${at}/outline`,
    pages: `${at}/pages`,
    "first blocks": `${at}/blocks?limit=50`,
    "page image": `${at}/pages/${pages.total}/image`,
    thumbnail: `${at}/thumbnail`,
    "cross references": `${at}/references`,
    "last facts": `${at}/facts?offset=${Math.max(0, factCount - 50)}&limit=50`,
    "filter the facts": `${at}/facts?q=${q}&limit=50`,
    search: `/search?${scope}&q=${q}`,
    "export the hits": `/search/export?${scope}&q=${q}&format=csv`,
    conflicts: `/graph/conflicts?${scope}`,
    "similar names": `/graph/similar?${scope}`,
  };
  for (const [step, route] of Object.entries(reads)) await timed(step, () => server.download(route));
  const found = await timed("find a node", () => server.get(`/graph/nodes?${scope}&q=${q}`));
  await timed("expand a node", () => server.get(`/graph/node?${scope}&id=${encodeURIComponent(found.nodes[0].id)}`));
  await timed("chat", () => chat(server, id, word));
  for (const format of Object.keys(exportFormats).filter((name) => name !== "xlsx"))
    await timed(`export ${format}`, () => server.download(`${at}/export?format=${format}`));
  for (const check of ["typos", "official"]) {
    const route = await timed(`review ${check}`, () => review(server, id, { check }));
    await timed(`report ${check}`, () => server.download(`${route}/export?format=docx`));
  }
}

export async function chat(server: Server, documentId: string, question: string) {
  const { id } = await server.post("/conversations", { documentId });
  return server.post(`/conversations/${id}/turns`, { question });
}

/** An edit, a new version, their comparison, and a grid, whose id it returns. */
export async function useChanges(server: Server, { id }: Document, input: Input, timed: Timer) {
  const { word, revised } = input;
  const at = `/documents/${id}`;
  const { facts } = await server.get(`${at}/facts?q=${encodeURIComponent(word)}&limit=1`);
  const blockAt = `${at}/blocks/${facts[0].sources[0].blockId}`;
  const { block, markdown } = await server.get(blockAt);
  await timed("edit the text, to done", async () => {
    await server.put(blockAt, { markdown: markdown.replace(word, `${word} ${word}`), revision: block.revision });
    await server.download(`${at}/events`);
  });
  await timed("graph after the edit", () => server.get(`/graph?documentId=${id}`));
  await timed("new version, to done", async () => {
    await server.uploadVersion(id, path.basename(revised), readFileSync(revised));
    await server.download(`${at}/events`);
  });
  await timed("graph of the new version", () => server.get(`/graph?documentId=${id}`));
  const versions = `old=${id}&oldVersion=1&new=${id}`;
  await timed("compare the versions", () => server.download(`/compare?${versions}`));
  await timed("export the comparison", () => server.download(`/compare/export?${versions}&format=xlsx`));
  const gridId = await timed("fill a grid", () => fillGrid(server, id, input));
  await timed("export the grid", () => server.download(`/grids/${gridId}/export?format=xlsx`));
  return gridId;
}
