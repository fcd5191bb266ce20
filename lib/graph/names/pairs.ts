import { digest } from "@/lib/ids";
import { groupBy } from "@/lib/lists";
import { hasHan } from "@/lib/text/language";
import { hasNegation } from "@/lib/text/lexicon";
import { tagChinese } from "@/lib/text/words";
import { foldName } from "../fold";
import { isGeneric } from "../generic";
import type { Graph, GraphNode } from "../model";
import { describeNodes, rankNodes, visitAll } from "../nodes";
import { isProperName, isValue } from "../segment";

/** Two nodes whose names look alike. Likeness only raises the question: it never merges them. */
export interface NamePair {
  id: string;
  /** The one with the longer name first. */
  nodes: [GraphNode, GraphNode];
}

export const idOfPair = (ids: string[]): string => `P:${digest(ids.toSorted().join("\n"))}`;

/** Every two of these are compared, so the time is bounded by their square. */
const mostNodes = 2_000;
const mostPairs = 500;
/** A name that is like more others than this is their kind, as 附属医院. */
const mostLongerForms = 3;
const likeness = { sameCore: 5, initials: 4, shortName: 3, shortTerm: 2, misspelt: 1, none: 0 };
const shortestMisspelt = { han: 4, latin: 6 };

/** A Chinese term's short form keeps at least this share of it. With less, any characters in order would do. */
const leastKeptShare = 0.7;

/** Only a legal form can be left off: 人民政府 and 人民法院 are two things. */
const legalForm =
  /(?:股份|有限|责任|集团)*(?:公司|集团)$|(?:(?:^|,? )(?:co|company|corp|corporation|group|inc|limited|llc|ltd|plc|gmbh)\.?)+$/;
const registered = /有限公司$|\b(?:inc|llc|ltd|plc|gmbh)\.?$/;

/** Whether it is made of ordinary words, as 审计 and "exchange" are. It is then a name's subject, not its short form. */
function isOrdinary({ name }: GraphNode): boolean {
  if (!hasHan(name)) return /^\p{Ll}/u.test(name);
  return tagChinese(name).every(({ text, tag }) => text.length > 1 && !/^(?:n[rstz]|j|x|eng)/.test(tag));
}

function formsOf(node: GraphNode) {
  const folded = foldName(node.name);
  const words = folded.split(" ");
  return {
    node,
    folded,
    isHan: hasHan(folded),
    isNegated: hasNegation(folded),
    hasLegalForm: legalForm.test(folded),
    core: folded.replace(legalForm, "").replace(/[\s.·'-]/g, ""),
    initials: words.map((word) => (/^(?:of|the|and|for|in)$/.test(word) ? "" : word[0])).join(""),
    numbers: folded.match(/\d+|(?<![a-z])(?:[ivx]+(?![a-z])|[a-z](?=-|$))/g)?.join() ?? "",
  };
}
type Forms = ReturnType<typeof formsOf>;

function holdsInOrder(long: string, short: string): boolean {
  let at = 0;
  for (const character of long) if (short.startsWith(character, at)) at += character.length;
  return at === short.length;
}

function differsInOneCharacter(long: string, short: string): boolean {
  if (long.length - short.length > 1) return false;
  let at = 0;
  while (at < short.length && long[at] === short[at]) at++;
  return long.slice(at + 1) === short.slice(at + Number(long.length === short.length));
}

function isShortName(long: Forms, short: Forms): boolean {
  // A common term inside a name is its subject, as 肝癌 in 肝癌专业委员会. A short form keeps the start.
  const keepsStart = !long.isHan || long.folded[0] === short.folded[0];
  const isName =
    isProperName(long.node.type) && (short.node.type === long.node.type || (short.node.type === "term" && keepsStart));
  if (!isName || !short.core) return false;
  // Chinese shortens a name by picking characters from it, as 北大 from 北京大学.
  const holds = long.isHan ? holdsInOrder(long.folded, short.folded) : ` ${long.folded} `.includes(` ${short.folded} `);
  return holds && !isOrdinary(short.node);
}

/** As 猪塞内卡灭活疫苗 for 猪塞内卡病毒病灭活疫苗: the same at both ends, with a little left out between. */
const isShortTerm = ({ folded: long, isHan }: Forms, { folded: short }: Forms) =>
  isHan &&
  short.length >= leastKeptShare * long.length &&
  long[0] === short[0] &&
  long.at(-1) === short.at(-1) &&
  holdsInOrder(long, short);

function isMisspelt(long: Forms, short: Forms): boolean {
  if (long.node.type !== short.node.type || short.folded.length < shortestMisspelt[long.isHan ? "han" : "latin"])
    return false;
  // Another character makes another Chinese word, as in 应收账款 and 应付账款.
  if (long.isHan && long.folded.length === short.folded.length) return false;
  return differsInOneCharacter(long.folded, short.folded);
}

/** How alike the names are. It is higher for the signs that more often mean one thing. */
function likenessOf(long: Forms, short: Forms): number {
  if (long.numbers !== short.numbers || long.isHan !== short.isHan || long.isNegated !== short.isNegated)
    return likeness.none;
  if (short.core.length > 1 && long.core === short.core) {
    const isSubject =
      long.hasLegalForm && !short.hasLegalForm && !registered.test(long.folded) && isOrdinary(short.node);
    return isSubject ? likeness.none : likeness.sameCore;
  }
  if (short.core.length > 1 && long.initials === short.core && /^[A-Z.]+$/.test(short.node.name))
    return likeness.initials;
  if (isShortName(long, short)) return likeness.shortName;
  if (isShortTerm(long, short)) return likeness.shortTerm;
  return isMisspelt(long, short) ? likeness.misspelt : likeness.none;
}

/** Initials that fit two names are chance. */
const mostFormsAt = (sign: number) =>
  sign === likeness.sameCore ? Infinity : sign === likeness.initials ? 1 : mostLongerForms;

/** Among the most telling nodes, the likeliest first, without the pairs that the user has called different. */
export async function findNamePairs(graph: Graph): Promise<NamePair[]> {
  const ids = (await rankNodes(graph)).filter((id) => !isGeneric(id));
  const nodes = (await describeNodes(graph, ids, mostNodes)).filter(({ type }) => !isValue(type));
  const forms = nodes.map(formsOf).sort((a, b) => b.folded.length - a.folded.length);
  const found: { nodes: NamePair["nodes"]; sign: number }[] = [];
  await visitAll(forms.entries(), ([at, long]) => {
    for (const short of forms.slice(at + 1)) {
      const sign = likenessOf(long, short);
      if (sign !== likeness.none) found.push({ nodes: [long.node, short.node], sign });
    }
  });
  const timesShorter = groupBy(found, ({ nodes }) => nodes[1].id);
  return found
    .filter(({ nodes, sign }) => timesShorter.get(nodes[1].id)!.length <= mostFormsAt(sign))
    .sort((a, b) => b.sign - a.sign || b.nodes[1].mentions - a.nodes[1].mentions)
    .map(({ nodes }) => ({ id: idOfPair(nodes.map(({ id }) => id)), nodes }))
    .filter(({ id }) => !graph.edits.get(id)?.different)
    .slice(0, mostPairs);
}
