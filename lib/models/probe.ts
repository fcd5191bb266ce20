import { toAppError, type Notice } from "@/lib/errors";
import { fetchListings } from "./catalog";
import { causes } from "./causes";
import { connectModel, explained, hostOf } from "./client";
import { imagePart } from "./image";
import { endpointDown, endpointRefused, type Endpoint, type MessagePart } from "./model";

interface EndpointTest {
  ok: boolean;
  models: string[];
  notice?: Notice;
}

/** Long enough for a server to load its model on the first request. */
const patienceMs = 90_000;

function listModels(endpoint: Endpoint): Promise<string[]> {
  return explained(endpoint, async () => {
    const { openTransport } = await import("./transport");
    return (await fetchListings(openTransport(endpoint))).map(({ id }) => id);
  });
}

async function blankImage(): Promise<MessagePart> {
  const { default: sharp } = await import("sharp");
  const create = { width: 112, height: 112, channels: 3, background: "white" } as const;
  return imagePart(await sharp({ create }).png().toBuffer());
}

/** Asks for one token, with an image for a page reader, and says what stands in the way. */
export async function testEndpoint(endpoint: Endpoint, role: "ocr" | "llm"): Promise<EndpointTest> {
  const host = hostOf(endpoint);
  const signal = AbortSignal.timeout(patienceMs);
  let models: string[] = [];
  try {
    models = await listModels(endpoint).catch((error: unknown) => {
      if (endpoint.model && endpointRefused.is(error)) return [];
      throw error;
    });
    const text = "Reply with OK.";
    const content = role === "ocr" ? [{ type: "text" as const, text }, await blankImage()] : text;
    const model = connectModel(endpoint, { backoffMs: 20 });
    await model.complete({ messages: [{ role: "user", content }], maxTokens: 1, temperature: 0, signal });
    return { ok: true, models };
  } catch (error) {
    const { notice } = signal.aborted ? endpointDown(host, causes.slow) : toAppError(error);
    const isUnknownModel = notice.en.endsWith(causes.unknownModel([]).en);
    return {
      ok: false,
      models,
      notice: isUnknownModel ? endpointRefused(host, causes.unknownModel(models)).notice : notice,
    };
  }
}
