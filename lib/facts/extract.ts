import type { Chunk } from "@/lib/sections/chunk";
import { languageOf } from "@/lib/text/language";
import { askForFacts, type AskOptions } from "./ask";
import { lacksLeadIn } from "./check/conditions";
import type { CheckedClaim } from "./claims";
import { leavesOut } from "./coverage";
import { keyElementsOf, typeElements } from "./elements";
import type { DraftFact, Guidance } from "./fact";
import { mergeDuplicates } from "./merge";
import { leadInsOf, sourceOf, type Statement, statementsOf } from "./statements";
import { personOf, topicsAbove, verbatimFacts } from "./verbatim";
import { splitCompound } from "./verbatim/clauses";
import { startsWithPerson, supplySubject } from "./verbatim/subject";

/** A list item that says nothing of its lead-in is no statement, or one that has lost its condition. */
function withLeadIns(claimed: string, item: Statement): string {
  const leadIns = lacksLeadIn(claimed, item) ? leadInsOf(item).map(({ text }) => text) : [];
  return [...leadIns, claimed].join(languageOf(claimed) === "zh" ? "" : " ");
}

/** A small model often leaves "she" as it is, a subject out, and a list in one piece. */
function toFacts({ text: claimed, marked, support, doubt }: CheckedClaim, all: Statement[]): DraftFact[] {
  const main = doubt ? undefined : support[0];
  const written = main
    ? supplySubject(
        withLeadIns(claimed, main),
        topicsAbove(main, all),
        startsWithPerson(claimed) ? personOf(main, all) : undefined,
      )
    : claimed;
  // The prompt saves a token a fact by leaving out the full stop.
  const whole = /[.。!！?？]["”]?$/.test(written)
    ? written
    : written.replace(/[;；,，]$/, "") + (languageOf(written) === "zh" ? "。" : ".");
  const leadIns = support.flatMap(leadInsOf).filter((leadIn) => "index" in leadIn);
  const sources = [...support, ...leadIns].map(sourceOf);
  return (doubt ? [whole] : splitCompound(whole)).map((text) => ({
    text,
    elements: marked.length > 0 ? typeElements(text, marked) : keyElementsOf(text),
    engine: "model",
    sources,
    ...(doubt && { doubt }),
  }));
}

/** Verbatim facts for the sentences, or their independent clauses, that the supported claims do not say in full. */
function keepLeftOut(all: Statement[], claims: CheckedClaim[]): DraftFact[] {
  const supported = claims.filter(({ doubt }) => !doubt);
  return verbatimFacts(all, (text, statement) => {
    const facts = supported.filter(({ support }) => support.includes(statement)).map((claim) => claim.text);
    return facts.length === 0 || leavesOut(facts, text);
  });
}

/** The model's claims as facts, with what they leave out, in the order of the text. */
export function completeFacts(statements: Statement[], claims: CheckedClaim[], guidance?: Guidance): DraftFact[] {
  const kept = guidance?.focus?.trim() ? [] : keepLeftOut(statements, claims);
  const order = new Map(statements.map(({ sentence, index }) => [`${sentence.blockId}:${sentence.start}`, index]));
  const place = ({ sources: [main] }: DraftFact) => order.get(`${main?.blockId}:${main?.start}`) ?? 0;
  return mergeDuplicates(
    [...claims.flatMap((claim) => toFacts(claim, statements)), ...kept].sort((a, b) => place(a) - place(b)),
  );
}

export interface ExtractOptions extends Partial<Omit<AskOptions, "onLine">> {
  /** Called while the model writes, with the way to get its supported facts so far. */
  onProgress?: (factsSoFar: () => DraftFact[]) => void;
}

/** The facts of a prose chunk, in the order of the text. Without a model they are verbatim. */
export async function extractFacts(chunk: Chunk, options: ExtractOptions = {}): Promise<DraftFact[]> {
  const { model, guidance, onProgress } = options;
  const statements = statementsOf(chunk);
  if (!model || statements.length === 0) return mergeDuplicates(verbatimFacts(statements));
  const supportedIn = (claims: CheckedClaim[]) =>
    mergeDuplicates(claims.flatMap((claim) => (claim.doubt ? [] : toFacts(claim, statements))));
  const onLine: AskOptions["onLine"] = onProgress && ((claimsSoFar) => onProgress(() => supportedIn(claimsSoFar())));
  return completeFacts(statements, await askForFacts(statements, { ...options, model, onLine }), guidance);
}
