import type { PageReading } from "@/lib/document/model";
import { defineNotice, type Wording } from "@/lib/errors";
import { imagePart } from "@/lib/models/image";
import { contextOverflow, type ChatModel, type ChatReply, type MessagePart } from "@/lib/models/model";
import { readPrompt } from "@/lib/models/prompt-file";
import type { Survey } from "@/lib/readers/pdf";
import { inWorker } from "@/lib/readers/pool";
import type { SourceFile } from "@/lib/readers/source";
import { hasProse, hasText } from "./layer";
import { isProfileName, profileOfModel, profiles, type Profile } from "./profiles";
import { parseReply } from "./replies";

interface VisionOptions {
  model: ChatModel;
  /** Without it, the model's name decides. */
  profile?: string;
  /** These two apply to `generic` alone: olmOCR's are fixed. */
  prompt?: string;
  imageSize?: number;
  priority?: number;
  signal?: AbortSignal;
}

const preparing = inWorker<typeof import("./prepare.worker")>("prepare");
const settling = inWorker<typeof import("./settle.worker")>("settle");
const temperatures = [0.1, 0.2, 0.3, 0.5, 0.8];

const faults = {
  stop: { en: "its reply was empty or not in the expected form", zh: "回复为空或格式不正确" },
  length: { en: "its reply was cut off", zh: "回复被截断" },
  loop: { en: "it kept repeating itself", zh: "模型不断重复相同内容" },
  overflow: { en: "the page does not fit its context", zh: "页面超出了模型的上下文长度" },
};

const visionFailed = defineNotice("vision_failed", (fault: Wording) => ({
  en: `The vision model could not read this page (${fault.en}), so it was read without the model.`,
  zh: `视觉模型未能识别本页（${fault.zh}），已改用内置方式读取。`,
}));

/** When the model fails, this is the text layer's reading with a warning, and with `need` if that is unusable. */
export async function readWithVision(
  file: SourceFile,
  survey: Survey,
  number: number,
  { model, priority, signal, ...options }: VisionOptions,
): Promise<PageReading> {
  const name = isProfileName(options.profile) ? options.profile : profileOfModel((await model.info()).name);
  const profile: Profile = profiles[name];
  const own = name === "generic" ? options : {};
  const prompt = own.prompt || readPrompt(`pages/${name}`);
  const view = { longestSide: own.imageSize ?? profile.imageSize, anchorBudget: profile.anchor, turn: 0 };
  const seconds = file.limits.pageSeconds;
  const outline = survey.outline?.filter((entry) => entry.page === number);
  const prepare = () => preparing("prepare", { file, survey: { ...survey, outline }, number, ...view }, { seconds });
  let prepared = await prepare();
  const { layer } = prepared;
  const { reading } = layer;
  const accept = ({ text, finish }: ChatReply) => {
    const page = finish === "stop" ? parseReply(text, profile.reply) : undefined;
    return page && (page.markdown.trim() || page.correction || !hasProse(reading)) ? page : undefined;
  };

  let fault = faults.stop;
  for (const [attempt, temperature] of temperatures.entries()) {
    const { png, anchor } = prepared;
    const content: MessagePart[] = [{ type: "text", text: prompt.replace("{anchor}", () => anchor) }, imagePart(png)];
    const messages = [{ role: "user" as const, content: profile.imageFirst ? content.toReversed() : content }];
    const request = { messages, temperature, maxTokens: profile.maxTokens, bare: name !== "generic", priority, signal };
    const reply = await model
      .complete({ ...request, cacheIf: (reply) => accept(reply) !== undefined })
      .catch((error: unknown) => (contextOverflow.is(error) ? undefined : Promise.reject(error)));
    const page = reply && accept(reply);
    if (!page) {
      fault = faults[reply?.finish ?? "overflow"];
      if (!reply && view.anchorBudget) view.anchorBudget = Math.ceil(anchor.length / 2);
      else if (!reply) view.longestSide = Math.round(view.longestSide * 0.8);
      if (!reply) prepared = await prepare();
    } else if (page.correction && (attempt < 3 || !page.markdown.trim())) {
      view.turn = (view.turn + page.correction * (profile.turn ?? 1) + 360) % 360;
      prepared = await prepare();
    } else if (!page.markdown.trim() && hasText(reading)) {
      // Models pass over the labels of a chart, and asking again changes nothing.
      fault = faults.stop;
      break;
    } else {
      // A reply in hand goes ahead of the pages that wait to be prepared.
      return settling("settle", { markdown: page.markdown, layer, limits: file.limits }, { seconds, priority: 1 });
    }
  }
  return { ...reading, warnings: [...reading.warnings, visionFailed(fault)] };
}
