import { expect, test } from "vitest";
import { layoutPage } from "@/lib/readers/layout/page";
import { breaksWord, spellingOf } from "@/lib/text/hyphens";
import { lineAt, pageOf } from "@/tests/tables/support";

const lead = "The potters of the valley met on Monday and, after a long talk, agreed that it is ";

function joined(end: string, start: string, elsewhere = "", compounds: string[] = []) {
  const lines = [lineAt(lead + end, 50, 300), lineAt(`${start} for now.`, 50, 312), lineAt(elsewhere, 50, 400)];
  return layoutPage(pageOf(lines), { compounds }).blocks[0]!.text.slice(lead.length, -" for now.".length);
}

test.each([
  ["anna.berg-", "lund@kiln.org", "anna.berg-lund@kiln.org"],
  ["kiln.org/fire-", "wood", "kiln.org/fire-wood"],
  ["price-", "less.pdf", "price-less.pdf"],
  ["KLN-", "204b", "KLN-204b"],
  ["120-", "140", "120-140"],
  ["http://kilns.", "example.org/clay", "http://kilns.example.org/clay"],
  [
    "http://kilns.example.org/a/very/long/path/to/the/",
    "clay",
    "http://kilns.example.org/a/very/long/path/to/the/clay",
  ],
  ["http://example.org.", "Clay is sold there", "http://example.org. Clay is sold there"],
  ["(http://ki", "lns.example.org/clay)", "(http://kilns.example.org/clay)"],
  ["(ht", "tps://example.org)", "(https://example.org)"],
  ["(http://example.org", "too)", "(http://example.org too)"],
  ["http-", "s://example.org", "https://example.org"],
  ["https://doi.org/10", ".1000/kiln", "https://doi.org/10.1000/kiln"],
  ["https://example.org/v1", "/clay", "https://example.org/v1/clay"],
  ["https://example.org/%E7%AA%", "91?page=2", "https://example.org/%E7%AA%91?page=2"],
  ["https://example.org/kil", "ns/clay.html", "https://example.org/kilns/clay.html"],
  ["(https://example.org/pot", "tery)", "(https://example.org/pottery)"],
  ["https://example.org/", "Clay is sold there", "https://example.org/ Clay is sold there"],
  ["anna@kilns.c", "om,", "anna@kilns.com,"],
  ["anna@kilns.org", "or us", "anna@kilns.org or us"],
  ["Anna Stone-", "brook,", "Anna Stonebrook,"],
  ["Anna K-", "vist,", "Anna Kvist,"],
  ["Devon-", "based,", "Devon-based,"],
  ["multi-", "chamber", "multi-chamber"],
  ["s-", "tone", "stone"],
  ["n-", "ary", "n-ary"],
  ["k-", "means", "k-means"],
  ["G-", "rated", "G-rated"],
  ["e-", "mail", "e-mail"],
  ["gas-", "fired", "gas-fired"],
  ["pre-", "and post-war", "pre- and post-war"],
  ["high-", "er", "higher"],
  ["well-estab-", "lished", "well-established"],
  ["year-over-", "year", "year-over-year"],
  ["day-to-", "day", "day-to-day"],
  ["Berg-Hovseli-", "an", "Berg-Hovselian"],
  ["Berg-Hovsel-", "owned", "Berg-Hovsel-owned"],
  ["CONFIDEN-", "TIAL", "CONFIDENTIAL"],
])("%s and %s join as %s", (end, start, whole) => expect(joined(end, start)).toBe(whole));

test("the document's own spelling decides", () => {
  expect(joined("re-", "cover")).toBe("recover");
  expect(joined("re-", "cover", "We re-cover the seats.")).toBe("re-cover");
  expect(joined("re-", "cover", "", ["re-cover"])).toBe("re-cover");
  expect(joined("kiln-", "share")).toBe("kiln-share");
  expect(joined("kiln-", "share", "Kilnshare is our club.")).toBe("kilnshare");
});

test("a capital that is broken off a name rejoins it, where the document writes the name whole", () => {
  const spelling = spellingOf(() => ["The KLNX kiln stands around the corner."]);
  expect(breaksWord("the K-", "LNX kiln", spelling)).toBe(true);
  expect(breaksWord("an A-", "round of funding", spelling)).toBe(false);
});
