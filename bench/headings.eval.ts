import { readdirSync, readFileSync } from "node:fs";
import { defaultLimits } from "@/lib/limits";
import { readMarkdown } from "@/lib/readers/markdown/read";
import { readText } from "@/lib/readers/text/read";
import { countPlacedArticles, headingsOfCivilCode } from "./headings/civil-code";
import { headingsOfMarkdown, headingsOfPages } from "./headings/found";
import { headingsOfLaw, readLaws } from "./headings/laws";
import { scoreAsReadoc } from "./headings/readoc";
import { countMatches, scoreOf } from "./headings/score";
import { factloom, peers, readAll } from "./pdf/readers";
import { corpus, report } from "./support/harness";

function scoreStrippedLaws(read: typeof readText) {
  const counts = readLaws().map(({ name, markdown }) => {
    const found = headingsOfPages(
      read(Buffer.from(markdown.replace(/^#+ */gm, "")), { path: name, name, limits: defaultLimits }),
    );
    return countMatches(headingsOfLaw(markdown), found);
  });
  // The Civil Code's files put each book on the level of the code's own title, so levels are not compared here.
  const { "F1 with levels": _, ...score } = scoreOf(counts);
  return score;
}

report("Headings and articles of laws/, with the # stripped", [
  { "read as": "Markdown", ...scoreStrippedLaws(readMarkdown) },
  { "read as": "text", ...scoreStrippedLaws(readText) },
]);

const english = readdirSync(corpus("pdf-en"))
  .filter((name) => name.endsWith(".pdf"))
  .map((name) => corpus("pdf-en", name));
const sources = english.map((file) => readFileSync(file.replace(/pdf$/, "md"), "utf8"));
const code = headingsOfCivilCode();
const onCode = [];
const onEnglish = [];
for (const [reader, texts] of await readAll([corpus("pdf-zh", "civil-code.pdf"), ...english], {
  Factloom: factloom,
  ...peers,
})) {
  const [inCode = [], ...inEnglish] = texts.map(headingsOfMarkdown);
  onCode.push({
    reader,
    "articles in place": countPlacedArticles(code, inCode),
    ...scoreOf([countMatches(code, inCode)]),
  });
  const counts = sources.map((source, index) => countMatches(headingsOfMarkdown(source), inEnglish[index]!));
  onEnglish.push({ reader, ...scoreOf(counts), ...scoreAsReadoc(sources, texts.slice(1)) });
}
report("Headings of civil-code.pdf", onCode);
report("Headings of pdf-en/", onEnglish);
