import fc from "fast-check";
import { expect, it } from "vitest";
import { defaultLimits } from "@/lib/limits";
import { readHtml } from "@/lib/readers/html/read";

const read = (html: string | Buffer) =>
  readHtml(Buffer.from(html), { path: "", name: "a.html", limits: defaultLimits })[0]!.blocks;
const texts = (html: string | Buffer) => read(html).map(({ text }) => text);
const prose = "The ferry leaves the harbour every hour and calls at each of the three islands. ".repeat(4).trim();
const links = '<a href="/a">Home</a> <a href="/b">News</a> <a href="/c">Contact</a>';

it("keeps the title and the article, without what frames them", () => {
  const html = `<title>Ferry times - Island News</title><nav>${links}</nav><h1>Ferry times</h1><div>${links}</div>
    <div><p>${prose}<div class="share">Share this</div><p>${prose}</div><footer>All rights reserved</footer>`;
  expect(texts(html)).toEqual(["Ferry times", prose, prose]);
});

it("keeps the text of a page that is no article", () => {
  expect(texts(`<div>Open 9 to 5</div><ul><li><a href="/f">Forms</a></ul><footer>Room 12</footer>`)).toEqual([
    "Open 9 to 5",
    "Forms",
    "Room 12",
  ]);
});

it("leaves out scripts, styles and hidden text, and unsafe links", () => {
  const blocks = read(
    '<style>p{}</style><script>go()</script><p hidden>no<p style="display:none">no<p><a href="javascript:go()">yes</a>',
  );
  expect(blocks).toEqual([{ kind: "paragraph", text: "yes", places: [{ page: 1, start: 0, end: 3 }] }]);
});

it("keeps a table in place with its caption, spans and header", () => {
  const blocks = read(
    "<p>Before<table><caption>Fares</caption><tr><th colspan=2>Fare<tr><td><b>Adult<td>10<sup>3</sup></table>After",
  );
  expect(blocks.map(({ text }) => text)).toEqual(["Before", "Fares", "Fare\t\nAdult\t10³", "After"]);
  expect(blocks[2]).toMatchObject({
    table: { caption: "Fares", headerRows: 1, merges: [{ row: 0, column: 0, rows: 1, columns: 2 }] },
    marks: [{ type: "strong", start: 6, end: 11 }],
  });
});

it("reads a table that only arranges the page as text", () => {
  expect(read(`<table><tr><td>Left<td><h2>Times</h2><p>${prose}</table>`).map(({ kind }) => kind)).toEqual([
    "paragraph",
    "heading",
    "paragraph",
  ]);
});

it("numbers and nests lists, and keeps code and TeX as written", () => {
  expect(
    read(
      '<ol start=3><li><p>a<ul><li>b</ul><li>c</ol><pre class="language-py">x\n  y</pre><math display="block" alttext="a^2"></math>',
    ),
  ).toMatchObject([
    { kind: "list", text: "3. a", level: 1 },
    { kind: "list", text: "b", level: 2, bullet: true },
    { text: "4. c" },
    { kind: "code", text: "x\n  y", language: "py" },
    { kind: "formula", text: "a^2" },
  ]);
});

it("honours the declared charset, unless the page has since been saved as UTF-8", () => {
  const declared = (charset: string, ...bytes: number[]) =>
    Buffer.concat([Buffer.from(`<meta charset="${charset}"><p>`), Buffer.from(bytes)]);
  expect(texts(declared("gb2312", 0xd6, 0xd0))).toEqual(["中"]);
  expect(texts(declared("windows-1251", 0xc4, 0xe0))).toEqual(["Да"]);
  expect(texts(declared("iso-8859-1", 0x80, 0x35))).toEqual(["€5"]);
  expect(texts('<meta charset="gb2312"><p>中文')).toEqual(["中文"]);
});

it("refuses nesting past the limit, but not tags that were merely left open", () => {
  expect(() => read("<div>".repeat(100_000))).toThrow(/nested too deeply/);
  expect(read("<p><font size=2>line".repeat(1000))).toHaveLength(1000);
});

it("keeps every word, however the tags are misnested", () => {
  const tag = fc.constantFrom(..."p div b li ol h2 table tr td th caption pre br".split(" "));
  const piece = fc.oneof(
    tag.map((name) => `<${name}>`),
    tag.map((name) => `</${name}>`),
    fc.constant("word "),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
      const html = pieces.join("");
      expect(texts(html).join(" ").split("word").length).toBe(html.split("word").length);
    }),
    { numRuns: 500 },
  );
});

it("keeps a small grid whole when a cell holds a heading, a table or a numbered list", () => {
  const html = `<table><tr><td><h2>Route</h2><td>Stops<tr><td><table><tr><td>North<td>loop</table>
    <td><ol type="a"><li>Pier<li>Light</ol></table>`;
  expect(texts(html)).toEqual(["Route\tStops\nNorth loop\ta. Pier b. Light"]);
});

it("leaves the site's name out of a title that stands in a plain box", () =>
  expect(
    texts(`<title>Ferry times this winter_News_Island</title><div>Ferry times this winter</div><p>${prose}`),
  ).toEqual(["Ferry times this winter", prose]));

it("finds no header row where each label stands beside its value, and a second one under gaps", () => {
  const headerRowsIn = (rows: string) => read(`<table>${rows}</table>`)[0]?.table?.headerRows;
  expect(headerRowsIn("<tr><th>Capacity<td>1.7 L<tr><th>Colour<td>Black")).toBe(0);
  expect(headerRowsIn("<tr><th>Name<th colspan=2>Home<tr><td><td>City<td>Street<tr><td>Ann<td>York<td>Mill Road")).toBe(
    2,
  );
});
