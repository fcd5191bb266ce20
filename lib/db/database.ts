import { mkdir } from "node:fs/promises";
import path from "node:path";
import { CamelCasePlugin, Kysely, MysqlAdapter, type PluginTransformResultArgs, sql } from "kysely";
import type { Config } from "@/lib/config";
import { defineError } from "@/lib/errors";
import type { Db, Tables } from "./schema";

export type Location = Pick<Config, "databaseUrl" | "dataDir">;

const unreachable = defineError("database_unreachable", 503, (where: string, cause: string) => ({
  en: `The database at ${where} cannot be opened: ${cause}`,
  zh: `无法打开数据库 ${where}：${cause}`,
}));

const alreadyOwned = defineError("already_running", 500, (where: string) => ({
  en: `Another Factloom process is using the database at ${where}. Stop it first, or set REDIS_URL to run several.`,
  zh: `另一个 Factloom 进程正在使用数据库 ${where}。请先停止它，或设置 REDIS_URL 以运行多个进程。`,
}));

/** Where the database is, without its password. */
export function describeLocation({ databaseUrl, dataDir }: Location): string {
  if (!databaseUrl) return path.join(dataDir, "factloom.db");
  const { host, pathname } = new URL(databaseUrl);
  return host + pathname;
}

/** Maps names once for a result, and leaves its rows alone where no name changes. */
class ColumnNames extends CamelCasePlugin {
  override async transformResult({ result }: PluginTransformResultArgs) {
    const stored = Object.keys(result.rows[0] ?? {});
    const names = stored.map((name) => this.camelCase(name));
    if (names.every((name, at) => name === stored[at])) return result;
    const rows = result.rows.map((row) => {
      const renamed: typeof row = {};
      for (let at = 0; at < names.length; at++) renamed[names[at]!] = row[stored[at]!];
      return renamed;
    });
    return { ...result, rows };
  }
}

export async function openDatabase(location: Location): Promise<Db> {
  let db: Db | undefined;
  try {
    await mkdir(location.dataDir, { recursive: true, mode: 0o700 });
    const dialect = location.databaseUrl
      ? (await import("./mysql")).mysqlDialect(location.databaseUrl)
      : (await import("./sqlite")).sqliteDialect(describeLocation(location));
    db = new Kysely<Tables>({ dialect, plugins: [new ColumnNames()] });
    await ping(db);
    return db;
  } catch (error) {
    await db?.destroy();
    const { message, code } = error as NodeJS.ErrnoException;
    throw unreachable(describeLocation(location), message || String(code));
  }
}

export async function ping(db: Db): Promise<void> {
  await sql`select 1`.execute(db);
}

/** Makes this process the only one that works on the database. Returns the way to let go. */
export async function claimDatabase(location: Location, onLost: (error: Error) => void): Promise<() => Promise<void>> {
  const refusal = alreadyOwned(describeLocation(location));
  const release = location.databaseUrl
    ? await (await import("./mysql")).lockDatabase(location.databaseUrl, () => onLost(refusal))
    : (await import("./sqlite")).lockFile(path.join(location.dataDir, "owner.lock"));
  if (!release) throw refusal;
  return release;
}

export const isMysql = (db: Kysely<never> | Db): boolean => db.getExecutor().adapter instanceof MysqlAdapter;

const passingCodes =
  /^(ECONN|EPIPE|ETIMEDOUT|EAI_AGAIN|ENOTFOUND|EHOSTUNREACH|PROTOCOL_|SQLITE_BUSY|ER_(LOCK_|SERVER_SHUTDOWN|CON_COUNT|CONNECTION_KILLED|QUERY_INTERRUPTED))/;

/** Whether the database was only away or busy, so that the same work will succeed later. */
export function isOutage(error: unknown): boolean {
  const { code, fatal } = Object(error) as { code?: unknown; fatal?: boolean };
  return fatal === true || passingCodes.test(String(code));
}
