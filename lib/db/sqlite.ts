import { statfsSync, statSync } from "node:fs";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import Database from "libsql";
import { LRUCache } from "lru-cache";
import { createPrivateFile, makePrivate } from "./file-modes";

const sliceMilliseconds = 8;
const busyMilliseconds = 10_000;

/** The log is emptied by copying it into the file. On a disk too full for that, nothing could be deleted any more. */
const logPages = { usual: 12_000, onLowDisk: 200 };
/** A page with its header in the log, and room for the transaction that passes the limit. */
const logBytesAPage = 5_600;
const lowDiskBytes = 512 * 2 ** 20;
const pageBytes = 4_096;
const unlimitedPages = 2 ** 32 - 2;

/** Moves the log into the file and cuts it to nothing, unless a reader such as a backup still needs it. */
export const emptyLogStatement = "pragma wal_checkpoint(truncate)";

/** libsql is a third quicker at making arrays than objects. The columns are asked anew, since a migration may add some. */
function rowsOf<Row>(statement: Database.Statement, parameters: readonly unknown[]): Row[] {
  const found = statement.raw().all(parameters) as unknown[][];
  const names = found.length > 0 ? statement.columns().map(({ name }) => name) : [];
  return found.map((values) => {
    const row: Record<string, unknown> = {};
    for (let at = 0; at < names.length; at++) row[names[at]!] = values[at];
    return row as Row;
  });
}

function open(file: string) {
  const isNew = createPrivateFile(file);
  for (const ending of ["", "-wal", "-shm"]) makePrivate(file + ending, 0o600);
  const database = new Database(file);
  database.exec(`pragma busy_timeout = ${busyMilliseconds}; ${isNew ? "pragma auto_vacuum = incremental;" : ""}
    pragma journal_mode = wal; pragma synchronous = normal; pragma foreign_keys = on; pragma secure_delete = on;
    pragma cache_size = -32768;`);
  const statements = new LRUCache<string, Database.Statement>({
    maxSize: 500_000,
    sizeCalculation: (_, sql) => sql.length + 200,
    memoMethod: (sql) => database.prepare(sql),
  });
  /** Does not wait for readers, since waiting would hold the thread. */
  function emptyLog() {
    database.exec("pragma busy_timeout = 0");
    try {
      return database.prepare(emptyLogStatement).all();
    } finally {
      database.exec(`pragma busy_timeout = ${busyMilliseconds}`);
    }
  }
  return {
    database,
    emptyLog,
    execute<Row>({ sql, parameters }: CompiledQuery): QueryResult<Row> {
      if (sql === emptyLogStatement) return { rows: emptyLog() as Row[] };
      // As a prepared statement, this pragma would free a single page, however many it names.
      if (sql.startsWith("pragma incremental_vacuum")) return (database.exec(sql), { rows: [] });
      const statement = statements.memo(sql);
      if (statement.reader) return { rows: rowsOf<Row>(statement, parameters) };
      const { changes, lastInsertRowid } = statement.run(parameters);
      return { rows: [], numAffectedRows: BigInt(changes), insertId: BigInt(lastInsertRowid) };
    },
  };
}

/**
 * Kysely's own driver has one connection, so every request would wait behind a long write. Here writes take turns on
 * one connection, and reads outside a transaction use a second.
 */
function createDriver(file: string): Driver {
  const [writer, reader] = [open(file), open(file)];
  const transactions = new Map<DatabaseConnection, () => void>();
  let lastWrite = Promise.resolve();
  let sliceStarted = performance.now();
  let wasLow: boolean | undefined;
  let closed = false;

  function fitToDisk() {
    const { bavail, bsize } = statfsSync(path.dirname(file));
    const isLow = bavail * bsize < lowDiskBytes;
    if (!isLow && wasLow === false) return;
    wasLow = isLow;
    const limit = isLow ? logPages.onLowDisk : logPages.usual;
    // A new page needs room twice: in the log, and then in the file.
    const mostPages = isLow ? Math.ceil((statSync(file).size + (bavail * bsize) / 2) / pageBytes) : unlimitedPages;
    writer.database.exec(`pragma wal_autocheckpoint = ${limit}; pragma journal_size_limit = ${limit * logBytesAPage};
      pragma max_page_count = ${mostPages}`);
  }

  /** libsql ends the whole process when a closed database is used. */
  function requireOpen() {
    if (closed) throw new Error("The database is closed.");
  }

  const databaseOf = (connection: DatabaseConnection) => (transactions.has(connection) ? writer : reader).database;

  async function takeTurn(): Promise<() => void> {
    const previous = lastWrite;
    let release!: () => void;
    lastWrite = new Promise((resolve) => (release = resolve));
    await previous;
    try {
      requireOpen();
      fitToDisk();
    } catch (error) {
      release();
      throw error;
    }
    return release;
  }

  async function executeQuery<Row>(this: DatabaseConnection, query: CompiledQuery): Promise<QueryResult<Row>> {
    // SQLite is synchronous: without a pause, a run of statements would starve the sockets.
    if (performance.now() - sliceStarted > sliceMilliseconds) {
      await nextTurn();
      sliceStarted = performance.now();
    }
    requireOpen();
    if (transactions.has(this)) return writer.execute(query);
    if (/^\s*select/i.test(query.sql)) return reader.execute(query);
    const release = await takeTurn();
    try {
      return writer.execute(query);
    } finally {
      release();
    }
  }

  return {
    async init() {},
    acquireConnection: async () => ({
      executeQuery,
      async *streamQuery<Row>({ sql, parameters }: CompiledQuery) {
        for (const row of reader.database.prepare(sql).iterate(parameters)) yield { rows: [row as Row] };
      },
    }),
    async beginTransaction(connection, { accessMode }) {
      // A snapshot for a backup. It holds no writer up, but every read of this Db sees it until it ends.
      if (accessMode === "read only") return void reader.database.exec("begin");
      transactions.set(connection, await takeTurn());
      writer.database.exec("begin immediate");
    },
    commitTransaction: async (connection) => void databaseOf(connection).exec("commit"),
    async rollbackTransaction(connection) {
      // A full disk has rolled back already.
      if (databaseOf(connection).inTransaction) databaseOf(connection).exec("rollback");
    },
    async releaseConnection(connection) {
      transactions.get(connection)?.();
      transactions.delete(connection);
    },
    async destroy() {
      await lastWrite;
      closed = true;
      try {
        // libsql leaves the log behind when it closes, and the file alone would lack all that is in it.
        writer.emptyLog();
      } catch {
        // On a full disk the log stays, and the next start reads it.
      }
      reader.database.close();
      writer.database.close();
    },
  };
}

export const sqliteDialect = (file: string): Dialect => ({
  createDriver: () => createDriver(file),
  createAdapter: () => new SqliteAdapter(),
  createIntrospector: (db) => new SqliteIntrospector(db),
  createQueryCompiler: () => new SqliteQueryCompiler(),
});

/** The operating system drops this lock when the process ends, however it ends. */
export function lockFile(file: string): (() => Promise<void>) | undefined {
  createPrivateFile(file);
  makePrivate(file, 0o600);
  const database = new Database(file);
  try {
    database.exec("pragma busy_timeout = 500; begin exclusive");
  } catch (error) {
    database.close();
    if ((error as { code?: string }).code === "SQLITE_BUSY") return undefined;
    throw error;
  }
  return async () => {
    database.exec("rollback");
    database.close();
  };
}
