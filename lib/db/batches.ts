import { CompiledQuery, type Expression, type Insertable, sql, type SqlBool } from "kysely";
import type { Db, Tables } from "./schema";

const batchRows = 256;
const batchCharacters = 1_000_000;

/** Splits rows to stay under SQLite's limit on parameters and MySQL's on packets. */
export function* batchesOf<Row>(rows: Iterable<Row>, sizeOf: (row: Row) => number = () => 0): Generator<Row[]> {
  let batch: Row[] = [];
  let size = 0;
  for (const row of rows) {
    batch.push(row);
    size += sizeOf(row);
    if (batch.length < batchRows && size < batchCharacters) continue;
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
function insertionOf(db: Db, table: string, rows: Row[]): CompiledQuery {
  const named = new Set<string>();
  for (const row of rows) for (const column in row) named.add(column);
  const columns = [...named];
  const values: unknown[] = [];
  for (const row of rows) for (const column of columns) values.push(row[column] ?? null);
  const head = sql`insert into ${sql.table(table)} (${sql.join(columns.map((column) => sql.ref(column)))}) values `;
  const marks = `(${columns.map(() => "?").join()})`;
  return CompiledQuery.raw(head.compile(db).sql + rows.map(() => marks).join(), values);
}

/** A column that some rows lack is null in those. */
export async function insertRows<Table extends keyof Tables>(
  db: Db,
  table: Table,
  rows: Iterable<Insertable<Tables[Table]>>,
): Promise<void> {
  for (const batch of batchesOf(rows as Iterable<Row>, rowSize)) await db.executeQuery(insertionOf(db, table, batch));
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
