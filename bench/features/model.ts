import { quoting } from "@/tests/chat/support";
import { type SeenRequest, startModelServer } from "@/tests/support/model-server";
import { echoFacts } from "@/tests/support/scripts";
import type { Server } from "../support/server";
import { chat, fillGrid, review } from "./api";
import type { Input } from "./inputs";
import type { Timer } from "./timings";

/** Says of each column that was asked for that the text does not state it. */
const statesNothing = ({ text }: SeenRequest) =>
  JSON.stringify(Object.fromEntries(["rows", ...(text.match(/(?<=^- ")[^"]+/gm) ?? [])].map((name) => [name, []])));

/** The features that need a language model. The scripted one answers at once, so the times are Factloom's own. */
export async function useModel(server: Server, id: string, input: Input, timed: Timer): Promise<void> {
  let script = echoFacts;
  const model = await startModelServer({ reply: (request) => script(request) });
  await server.put("/settings", { llm: { baseUrl: model.baseUrl } });
  await timed("extract the facts again", async () => {
    await server.post(`/documents/${id}/extract`, {});
    await server.download(`/documents/${id}/events`);
  });
  await server.idle();
  script = (request) => quoting(request, input.word);
  await timed("chat", () => chat(server, id, input.word));
  script = statesNothing;
  await timed("fill a grid", () => fillGrid(server, id, input));
  await timed("review compliance", () => review(server, id, { check: "compliance", checklistId: "contract" }));
  await server.put("/settings", { llm: {} });
  await model.close();
}
