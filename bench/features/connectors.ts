import { readFileSync } from "node:fs";
import path from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { Document } from "@/lib/documents/schemas/documents";
import type { Server } from "../support/server";
import type { Input } from "./inputs";
import type { Timer } from "./timings";

/** What MCP clients, Dify and Open WebUI ask. */
export async function useConnectors(
  server: Server,
  { id, collectionId }: Document,
  { file, word }: Input,
  timed: Timer,
) {
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/api/mcp`)));
  const calls = { search: { query: word }, read_section: { documentId: id }, look_up_entity: { name: word } };
  for (const [name, given] of Object.entries(calls))
    await timed(`MCP ${name}`, async () => {
      const { isError, content } = await client.callTool({ name, arguments: given });
      if (isError) throw new Error(JSON.stringify(content));
    });
  await client.close();
  await timed("Dify retrieval", () => server.post("/dify/retrieval", { knowledge_id: collectionId, query: word }));
  const sending = { method: "PUT", body: readFileSync(file), headers: { "x-filename": path.basename(file) } };
  await timed("Open WebUI loader", () => server.download("/open-webui/process", sending));
}
