import PQueue from "p-queue";
import type { Block } from "@/lib/document/model";
import { type Notice, toAppError } from "@/lib/errors";
import { distinct } from "@/lib/lists";
import { answerWithheld, type ChatModel, contextOverflow } from "@/lib/models/model";
import { pack } from "@/lib/text/token-batches";
import { type Cell, type Cells, type Column, type Definition, emptyCell, isRowPerDocument } from "../grid";
import { ask, type Question, type Stated, unusableReply } from "./ask";
import { hasValue, mergeRows, settleCell, statementsOf } from "./cells";
import { type OpenDocument, openDocument } from "./document";
import { labelledCells, labelledRows } from "./labelled";
import type { NumberedLine } from "./lines";
import { lineSearch, stablePassages, takeInTurn, tokensIn } from "./search";
import { readValue } from "./values";

export interface FillOptions {
  /** Without one, cells come only from labels in tables and forms. */
  model?: ChatModel;
  signal?: AbortSignal;
  /** Some pages could not be read, so nothing can be called "not stated". */
  incomplete?: boolean;
  /** Rows from an earlier fill. A model fills only their cells that are `not_read`, and seeks no further rows. */
  known?: Cells[];
  /** Does the work of `labelledRows` on another thread. On a long sheet it takes many seconds. */
  readTables?: (least?: number) => Promise<Cells[]>;
  /** Gets all the rows so far, whenever there are more. */
  onRows?: (rows: Cells[]) => void | Promise<void>;
}

export interface Filled {
  rows: Cells[];
  /** Why some passages could not be put to the model. The cells that they might have filled are `not_read`. */
  problems: Notice[];
}

/** Tokens of the document in one request. A model lists instances more completely from a short passage. */
const budgets = { listing: 1_500, firstLook: 2_000, further: 6_000, opening: 400, shareOfContext: 0.45 };
const rowsARequest = 12;
const cellsARequest = 72;
const requestsAtOnce = 8;
/** A row's own lines come with this many on each side. */
const linesAround = 2;

interface Filling extends FillOptions {
  model: ChatModel;
  readTables: NonNullable<FillOptions["readTables"]>;
  definition: Definition;
  document: OpenDocument;
  search(query: string): NumberedLine[];
  budget(wanted: number): number;
  /** Undefined where the model gave no usable answer. */
  ask(question: Question, lines: NumberedLine[]): Promise<Stated[] | undefined>;
  /** By row, the columns for which some passage went unanswered. They cannot be called "not stated". */
  unanswered: Map<Cells, Set<number>>;
}

const isOpen = (cell: Cell) => !hasValue(cell) && cell.state !== "not_stated";

const describeRow = (columns: Column[], row: Cells) =>
  row
    .flatMap((cell, at) => (hasValue(cell) ? `${columns[at]!.name}: ${cell.written ?? String(cell.value)}` : []))
    .map((part) => part.slice(0, 300))
    .join("; ");

const linesCitedBy = ({ linesIn }: OpenDocument, rows: Cells[]) =>
  rows
    .flat()
    .flatMap(({ sources }) => sources)
    .flatMap(({ blockId, start, end }) => linesIn(blockId).filter((line) => line.start < end && start < line.end));

/** Asks some passages for the open cells of some rows. */
async function askOpenCells(filling: Filling, rows: Cells[], passages: NumberedLine[][]): Promise<void> {
  const { definition } = filling;
  const asked = rows.filter((row) => row.some(isOpen));
  const open = [...definition.columns.keys()].filter((at) => asked.some((row) => isOpen(row[at]!)));
  const question: Question = {
    columns: open.map((at) => definition.columns[at]!),
    subjects: isRowPerDocument(definition) ? undefined : asked.map((row) => describeRow(definition.columns, row)),
  };
  const answers = await Promise.all(passages.map((lines) => filling.ask(question, lines)));
  for (const [index, row] of asked.entries())
    for (const [place, at] of open.entries()) {
      if (!isOpen(row[at]!)) continue;
      const stated = answers.map((answer) => answer?.[index]?.[place]);
      if (stated.includes(undefined))
        filling.unanswered.set(row, (filling.unanswered.get(row) ?? new Set<number>()).add(at));
      const statements = stated.flatMap((some) => some ?? []);
      row[at] = settleCell(definition.columns[at]!, [...statementsOf(row[at]!), ...statements], "not_read");
    }
}

/** For each open column and each row, the lines that search points to. */
function rankingsFor({ definition, search }: Filling, rows: Cells[]): NumberedLine[][] {
  const { columns } = definition;
  const open = columns.filter((_, at) => rows.some((row) => isOpen(row[at]!)));
  const queries = open.map(({ name, description = "" }) => `${name} ${description}`);
  if (isRowPerDocument(definition)) return queries.map(search);
  const wordsOf = (row: Cells) => row.flatMap((cell) => (hasValue(cell) ? (cell.written ?? String(cell.value)) : []));
  return [...rows.map((row) => [...wordsOf(row), ...open.map(({ name }) => name)].join(" ")), ...queries].map(search);
}

function closeOpenCells({ incomplete, unanswered }: Filling, rows: Cells[]): void {
  for (const row of incomplete ? [] : rows)
    for (const [at, { state }] of row.entries())
      if (state === "not_read" && !unanswered.get(row)?.has(at)) row[at] = emptyCell("not_stated");
}

/** Reads where search points, and then the rest, the likeliest first, for as long as a cell is empty. */
async function lookUp(filling: Filling, rows: Cells[], report: () => Promise<void>): Promise<void> {
  const { document, budget } = filling;
  const { lines } = document;
  const opening = takeInTurn([lines], budget(budgets.opening));
  const firstLook = budget(budgets.firstLook * Math.min(rows.length, 3));
  // A second request costs more than the few lines that the first would leave out.
  const isShort = tokensIn(lines) <= budget(firstLook * 1.5);
  const first = isShort
    ? lines
    : [...opening, ...takeInTurn(rankingsFor(filling, rows), firstLook - tokensIn(opening), new Set(opening))];
  await askOpenCells(filling, rows, [document.withContext([...first, ...linesCitedBy(document, rows)])]);
  const read = new Set(first);
  const hasOpenCells = () => rows.some((row) => row.some(isOpen));
  if (!isShort && hasOpenCells()) {
    const rank = new Map(takeInTurn(rankingsFor(filling, rows), Infinity, read).map((line, at) => [line, at]));
    const bestOf = (passage: NumberedLine[]) =>
      passage.reduce((best, line) => Math.min(best, rank.get(line) ?? best), rank.size);
    const unread = lines.filter((line) => !read.has(line));
    const rest = pack(unread, budget(budgets.further)).sort((a, b) => bestOf(a) - bestOf(b));
    for (let wave = 1; rest.length > 0 && hasOpenCells(); wave = Math.min(2 * wave, requestsAtOnce)) {
      await report();
      // What was found goes along, since an end date may be counted from a start date.
      const cited = takeInTurn([linesCitedBy(document, rows)], budget(budgets.opening));
      const passages = rest.splice(0, wave).map((passage) => document.withContext([...cited, ...passage]));
      await askOpenCells(filling, rows, passages);
    }
  }
  closeOpenCells(filling, rows);
  await report();
}

/** Seeks the empty cells of rows that were found in the text: around each row, along its cross references, and by search. */
async function gather(filling: Filling, rows: Cells[]): Promise<void> {
  const { document, budget } = filling;
  const own = linesCitedBy(document, rows);
  const around = own.flatMap((line) => {
    const at = document.indexOf(line);
    return document.lines.slice(Math.max(0, at - linesAround), at + linesAround + 1);
  });
  const near = takeInTurn([[...own, ...around]], budget(budgets.further) / 3);
  const referenced = rows.flatMap((row) => Object.values(document.referencesOf(linesCitedBy(document, [row]))));
  const linked = takeInTurn(referenced, budget(budgets.further) / 3, new Set(near));
  const far = takeInTurn(rankingsFor(filling, rows), budget(budgets.further) / 4, new Set([...near, ...linked]));
  await askOpenCells(filling, rows, [document.withContext([...near, ...linked, ...far])]);
  closeOpenCells(filling, rows);
}

function batchesOf(rows: Cells[]): Cells[][] {
  const open = rows.filter((row) => row.some(isOpen));
  const widest = open.reduce((most, row) => Math.max(most, row.filter(isOpen).length), 1);
  const size = Math.max(1, Math.min(rowsARequest, Math.floor(cellsARequest / widest)));
  return Array.from({ length: Math.ceil(open.length / size) }, (_, at) => open.slice(at * size, (at + 1) * size));
}

/** Reads every passage for instances. A table that has all the columns needs no model. */
async function listInstances(filling: Filling): Promise<Cells[]> {
  const { definition, document, budget } = filling;
  const { columns } = definition;
  const tabled = await filling.readTables(columns.length);
  const taken = new Set(tabled.flatMap((row) => row.flatMap(({ sources }) => sources.map(({ blockId }) => blockId))));
  const unread = document.lines.filter(({ block }) => !taken.has(block.id));
  const passages = stablePassages(unread, budget(budgets.listing));
  // With one passage, the model has already seen all that an empty cell could be gathered from.
  const otherwise = passages.length > 1 || filling.incomplete ? "not_read" : "not_stated";
  const found: Cells[][] = passages.map(() => []);
  const rowsSoFar = () => mergeRows(columns, [...found.flat(), ...tabled]);
  const reporting = new PQueue({ concurrency: 1 });
  await Promise.all(
    passages.map(async (passage, index) => {
      const cited = takeInTurn([document.referencesOf(passage).cites], budgets.opening, new Set(passage));
      const lines = document.withContext([document.lines[0]!, ...passage, ...cited]);
      const stated = (await filling.ask({ columns, instance: definition.rows }, lines)) ?? [];
      found[index] = stated
        .map((row) => columns.map((column, at) => settleCell(column, row[at] ?? [], otherwise)))
        .filter((row) => row.some(hasValue));
      if (filling.onRows && found[index].length > 0 && reporting.size === 0)
        await reporting.add(async () => filling.onRows!(rowsSoFar()));
    }),
  );
  return rowsSoFar();
}

/** A row that was read from a table takes a new column from that table, if it has one of the name. */
function completeFromTables(tabled: Cells[], rows: Cells[]): void {
  const lineOf = (row: Cells) =>
    row.flatMap(({ sources }) => sources.slice(0, 1).map(({ blockId, start }) => `${blockId} ${start}`)).at(-1);
  const byLine = new Map(tabled.map((row) => [lineOf(row), row]));
  for (const row of rows)
    for (const [at, cell] of (byLine.get(lineOf(row)) ?? []).entries())
      if (row[at]!.state === "not_read") row[at] = cell;
}

/** The rows that are known before any reading: the document's one, or one for each key. */
function givenRows(definition: Definition): Cells[] | undefined {
  const { columns, keys } = definition;
  if (!keys?.length) return isRowPerDocument(definition) ? [columns.map(() => emptyCell("not_read"))] : undefined;
  return keys.map((key) =>
    columns.map((column): Cell => {
      const written = Object.hasOwn(key, column.name) && key[column.name];
      if (!written) return emptyCell("not_read");
      return { ...readValue(column, written), doubt: undefined, sources: [], state: "found", given: true };
    }),
  );
}

/** A document's rows. Each value is read by code from words that code has found in the document. */
export async function fillGrid(definition: Definition, blocks: Block[], options: FillOptions = {}): Promise<Filled> {
  const { model, signal, onRows } = options;
  const document = openDocument(blocks);
  const given = givenRows(definition);
  const known = options.known?.length ? options.known.map((row) => [...row]) : given;
  if (!model || document.lines.length === 0) {
    const { columns } = definition;
    if (given) return { rows: known!.map((row) => labelledCells(columns, document, row)), problems: [] };
    return { rows: mergeRows(columns, labelledRows(columns, document)), problems: [] };
  }

  const { contextLength = Infinity } = await model.info();
  const problems: Notice[] = [];
  const requests = new PQueue({ concurrency: requestsAtOnce });
  let search: Filling["search"] | undefined;
  const filling: Filling = {
    ...options,
    model,
    definition,
    document,
    readTables: options.readTables ?? (async (least) => labelledRows(definition.columns, document, least)),
    unanswered: new Map(),
    search: (query) => (search ??= lineSearch(document))(query),
    budget: (wanted) => Math.min(wanted, budgets.further, contextLength * budgets.shareOfContext),
    ask: (question, lines) =>
      requests.add(() =>
        ask(question, { document, lines }, { model, signal }).catch((error: unknown) => {
          const isOfPassage = [unusableReply, answerWithheld, contextOverflow].some((kind) => kind.is(error));
          if (isOfPassage) return void problems.push(toAppError(error).notice);
          requests.clear();
          throw error;
        }),
      ),
  };
  if (known && !given) completeFromTables(await filling.readTables(), known);
  const rows = known ?? (await listInstances(filling));
  const report = async () => onRows?.(rows);
  await Promise.all(batchesOf(rows).map((batch) => (given ? lookUp(filling, batch, report) : gather(filling, batch))));
  const hasGaps = [...filling.unanswered].some(([row, columns]) =>
    [...columns].some((at) => row[at]!.state === "not_read"),
  );
  if (hasGaps && problems.length === 0) problems.push(unusableReply().notice);
  return { rows, problems: distinct(problems, ({ code }) => code) };
}
