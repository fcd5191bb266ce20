import { existsSync } from "node:fs";
import path from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import { profileNames } from "@/lib/page-models";
import { defineError } from "./errors";
import { defaultLimits, type Limits } from "./limits";

const text = z.string().optional();
const count = z.coerce.number().int().positive();
const address = (protocol: RegExp, example: string) =>
  z.url({ protocol, error: `expected an address such as ${example}` }).optional();
const choice = <const Options extends [string, ...string[]]>(...options: Options) =>
  z.string().toLowerCase().pipe(z.enum(options));
const httpAddress = address(/^https?$/, "http://127.0.0.1:8000/v1");

/** Every setting, once. A test keeps the table in docs/settings.md the same as this. */
export const Environment = z.object({
  PORT: z.coerce.number().int().min(0).max(65_535).default(7860).describe("The port to serve on"),
  FACTLOOM_HOST: z.string().default("127.0.0.1").describe("The address to serve on. Beyond loopback, needs a password"),
  FACTLOOM_PASSWORD: text.describe("The administrator's password, and a bearer token for scripts"),
  FACTLOOM_TOKEN: text.describe("The token with which `factloom sync` signs in. By default, it uses the password"),
  FACTLOOM_URL: address(/^https?$/, "https://factloom.example.org").describe("The public address, behind a proxy"),
  FACTLOOM_DATA_DIR: text.describe("Uploads and the SQLite database. By default, in the user's data folder"),
  FACTLOOM_MODELS_DIR: text.describe("The built-in models' weights. By default, in the user's cache folder"),
  FACTLOOM_OUTSIDE_HOSTS: z
    .string()
    .regex(/^[^/@]*$/, "expected hosts with commas between them, such as gateway.lan,10.0.0.5:4000")
    .optional()
    .describe("Private hosts that count as outside, such as a gateway to a cloud: `gateway.lan,10.0.0.5:4000`"),
  FACTLOOM_LOG_LEVEL: choice("debug", "info", "warn", "error", "silent").default("info").describe("What is logged"),
  DATABASE_URL: address(/^(mysql|mariadb)$/, "mysql://user:password@host/factloom").describe("MySQL instead of SQLite"),
  REDIS_URL: address(/^rediss?$/, "redis://host:6379").describe("BullMQ instead of the in-process queue"),
  FACTLOOM_WORKER_CONCURRENCY: z.coerce
    .number()
    .int()
    .min(0)
    .optional()
    .describe("With Redis, the most tasks that this process runs for each endpoint. With 0 it only serves"),
  OCR_BASE_URL: httpAddress.describe("The vision model's OpenAI-compatible endpoint"),
  OCR_MODEL: text.describe("By default, the model that the endpoint lists"),
  OCR_API_KEY: text.describe("The endpoint's key"),
  OCR_PROFILE: choice(...profileNames)
    .optional()
    .describe("One of the [profiles](models.md#the-vision-model). By default, from the model's name"),
  OCR_CONCURRENCY: count.optional().describe("The most pages in flight. Below it, Factloom adapts to the server"),
  OCR_PAGES: choice("all", "needed")
    .optional()
    .describe("`all` (the default) sends every page to the endpoint; `needed`, only what the text layer cannot serve"),
  LLM_BASE_URL: httpAddress.describe("The language model's OpenAI-compatible endpoint"),
  LLM_MODEL: text.describe("By default, the model that the endpoint lists"),
  LLM_API_KEY: text.describe("The endpoint's key"),
  LLM_CONCURRENCY: count.optional().describe("The most requests in flight. Below it, Factloom adapts to the server"),
  EMBED_BASE_URL: httpAddress.describe("An OpenAI-compatible embeddings endpoint, for search by meaning"),
  EMBED_MODEL: text.describe("By default, the model that the endpoint lists"),
  EMBED_API_KEY: text.describe("The endpoint's key"),
  FACTLOOM_MAX_FILE_MB: count.default(defaultLimits.fileMegabytes).describe("The size of a file"),
  FACTLOOM_MAX_PAGES: count.default(defaultLimits.pages).describe("Pages in a file"),
  FACTLOOM_MAX_PAGE_MEGAPIXELS: count.default(defaultLimits.pageMegapixels).describe("The size of a page's picture"),
  FACTLOOM_MAX_PAGE_SECONDS: count.default(defaultLimits.pageSeconds).describe("A built-in reader's time for a page"),
  FACTLOOM_MAX_UNPACKED_MB: count.default(defaultLimits.unpackedMegabytes).describe("An office file's unpacked size"),
  FACTLOOM_MAX_ARCHIVE_ENTRIES: count.default(defaultLimits.archiveEntries).describe("Parts in an office file"),
  FACTLOOM_MAX_NESTING: count.default(defaultLimits.nesting).describe("The depth of XML and HTML"),
  FACTLOOM_MAX_QUEUED: count.default(defaultLimits.queuedDocuments).describe("Unfinished documents at one time"),
  FACTLOOM_MAX_SIGN_IN_ATTEMPTS: count.default(defaultLimits.signInAttempts).describe("Wrong passwords in a row"),
});

const badSetting = defineError("bad_setting", 500, (name: string, detail: string) => ({
  en: `The setting ${name} is not valid: ${detail}.`,
  zh: `设置项 ${name} 无效：${detail}。`,
}));

export function parseConfig(variables: Record<string, string | undefined>) {
  // Compose passes an unset variable on as an empty one.
  const parsed = Environment.safeParse(Object.fromEntries(Object.entries(variables).filter(([, value]) => value)));
  if (!parsed.success) throw badSetting(String(parsed.error.issues[0]?.path[0]), parsed.error.issues[0]?.message ?? "");
  const env = parsed.data;
  const folders = envPaths("factloom", { suffix: "" });
  const limits: Limits = {
    fileMegabytes: env.FACTLOOM_MAX_FILE_MB,
    pages: env.FACTLOOM_MAX_PAGES,
    pageMegapixels: env.FACTLOOM_MAX_PAGE_MEGAPIXELS,
    pageSeconds: env.FACTLOOM_MAX_PAGE_SECONDS,
    unpackedMegabytes: env.FACTLOOM_MAX_UNPACKED_MB,
    archiveEntries: env.FACTLOOM_MAX_ARCHIVE_ENTRIES,
    nesting: env.FACTLOOM_MAX_NESTING,
    queuedDocuments: env.FACTLOOM_MAX_QUEUED,
    signInAttempts: env.FACTLOOM_MAX_SIGN_IN_ATTEMPTS,
  };
  return {
    port: env.PORT,
    host: env.FACTLOOM_HOST,
    password: env.FACTLOOM_PASSWORD,
    token: env.FACTLOOM_TOKEN,
    publicUrl: env.FACTLOOM_URL,
    dataDir: path.resolve(env.FACTLOOM_DATA_DIR ?? folders.data),
    modelsDir: path.resolve(env.FACTLOOM_MODELS_DIR ?? path.join(folders.cache, "models")),
    outsideHosts: env.FACTLOOM_OUTSIDE_HOSTS?.toLowerCase().split(/[\s,]+/) ?? [],
    logLevel: env.FACTLOOM_LOG_LEVEL,
    databaseUrl: env.DATABASE_URL,
    redisUrl: env.REDIS_URL,
    workerConcurrency: env.FACTLOOM_WORKER_CONCURRENCY,
    ocr: {
      baseUrl: env.OCR_BASE_URL,
      model: env.OCR_MODEL,
      apiKey: env.OCR_API_KEY,
      concurrency: env.OCR_CONCURRENCY,
      profile: env.OCR_PROFILE,
      pages: env.OCR_PAGES,
    },
    llm: { baseUrl: env.LLM_BASE_URL, model: env.LLM_MODEL, apiKey: env.LLM_API_KEY, concurrency: env.LLM_CONCURRENCY },
    embed: { baseUrl: env.EMBED_BASE_URL, model: env.EMBED_MODEL, apiKey: env.EMBED_API_KEY },
    limits,
  };
}

export type Config = ReturnType<typeof parseConfig>;

/** The environment, over a `.env` file in the working folder. */
export function loadConfig(): Config {
  if (existsSync(".env")) process.loadEnvFile();
  return parseConfig(process.env);
}
