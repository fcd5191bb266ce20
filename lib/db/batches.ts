import { CompiledQuery, type Expression, type Insertable, sql, type SqlBool } from "kysely";
import { isMysql } from "./database";
import type { Db, Tables } from "./schema";

const batchRows = 256;
const batchCharacters = 1_000_000;

/** Splits rows to stay under SQLite's limit on parameters and MySQL's on packets. */
export function* batchesOf<Row>(
  rows: Iterable<Row>,
  sizeOf: (row: Row) => number = () => 0,
  mostSize = batchCharacters,
): Generator<Row[]> {
  let batch: Row[] = [];
  let size = 0;
  for (const row of rows) {
    batch.push(row);
    size += sizeOf(row);
    if (batch.length < batchRows && size < mostSize) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

type Row = Record<string, unknown>;

function rowSize(row: Row): number {
  let size = 0;
  for (const column in row) size += (row[column] as { length?: number } | null)?.length ?? 8;
  return size;
}

/** The query builder would make a node for every value, which costs as much as the database's own work. */
function insertionOf(db: Db, table: string, rows: Row[], skipsKnown: boolean): CompiledQuery {
  const named = new Set<string>();
  for (const row of rows) for (const column in row) named.add(column);
  // SQLite can be given a value once for all the rows that share it, and most columns of a batch are shared.
  const isShared = (column: string) => !isMysql(db) && rows.every((row) => row[column] === rows[0]![column]);
  const shared = [...named].filter(isShared);
  const own = [...named].filter((column) => !shared.includes(column));
  const values = shared.map((column) => rows[0]![column] ?? null);
  for (const row of rows) for (const column of own) values.push(row[column] ?? null);

  const names = sql.join([...shared, ...own].map((column) => sql.ref(column)));
  const marks = `(${[...shared.map((_, at) => `?${at + 1}`), ...own.map(() => "?")].join()})`;
  const verb = sql.raw(skipsKnown ? (isMysql(db) ? "insert ignore" : "insert or ignore") : "insert");
  const head = sql`${verb} into ${sql.table(table)} (${names}) values `.compile(db).sql;
  return CompiledQuery.raw(head + rows.map(() => marks).join(), values);
}

/** A column that some rows lack is null in those. */
export async function insertRows<Table extends keyof Tables>(
  db: Db,
  table: Table,
  rows: Iterable<Insertable<Tables[Table]>>,
): Promise<void> {
  for (const batch of batchesOf(rows as Iterable<Row>, rowSize))
    await db.executeQuery(insertionOf(db, table, batch, false));
}

/** Leaves out the rows whose key is taken, and says how many went in. */
export async function insertNewRows<Table extends keyof Tables>(
  db: Db,
  table: Table,
  rows: Insertable<Tables[Table]>[],
): Promise<number> {
  let inserted = 0;
  for (const batch of batchesOf(rows as Row[], rowSize))
    inserted += Number((await db.executeQuery(insertionOf(db, table, batch, true))).numAffectedRows);
  return inserted;
}

/** Runs a query with an `in` list for each batch of keys. */
export async function selectByKeys<Key, Row>(keys: Iterable<Key>, select: (keys: Key[]) => Promise<Row[]>) {
  const found: Row[][] = [];
  for (const batch of batchesOf(new Set(keys))) found.push(await select(batch));
  return found.flat();
}

/** The column holds the text, in any letter case. `%` and `_` are plain characters. */
export const contains = (column: string, text: string): Expression<SqlBool> =>
  sql`lower(${sql.ref(column)}) like lower(${`%${text.replace(/[!%_]/g, "!$&")}%`}) escape '!'`;

/** Neither database stores a NUL or half a surrogate pair unchanged. The length stays, so offsets hold. */
export const storable = (text: string): string => text.replace(/[\0\p{Surrogate}]/gu, "\uFFFD");
