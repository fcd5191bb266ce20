import fc from "fast-check";
import { expect, test } from "vitest";
import { block, read, settleAgainst, textsOf } from "./support";

const rent = "The tenant pays 1200 dollars on the first day of each month, without any deduction.";
const notice = "Either party may end this lease by giving notice in writing.";

test("a denominator is corrected, though the wrong digit occurs twice", () => {
  const sum = (denominator: number) => `\\sum_{k=1}^{n} k^2 = \\frac{1}{${denominator}} n(n + 1)(2n + 1)`;
  const printed = [block(rent), block("n\nk=1\nk² =\n1\n6\nn(n + 1)(2n + 1)", "formula")];
  expect(read(`${rent}\n\\[${sum(2)}\\]`, printed)[1]!.text).toBe(sum(6));
});

test("the tiny labels of a drawing stay out, and a dropped sentence comes back", () => {
  const sized = (text: string, fontSize: number) => ({ ...block(text), look: { fontSize } });
  const printed = [sized(rent, 10), sized("front door, back door, side gate", 5), sized(notice, 10)];
  expect(textsOf(read(rent, printed))).toEqual([rent, notice]);
});

test("a line dropped beside a word that the model respelled leaves no words twice", () => {
  const printed = rent.replace("first day", "frist calendar weekday");
  const reply = rent.replace("day of each month, without any deduction", "cal deduction");
  expect(textsOf(read(reply, [block(printed)]))).toEqual([printed]);
});

test.each([
  ["a digit that occurs twice", "20–30 mg", "30–30 mg"],
  ["the second of two equal digits", "20–30 mg", "20–20 mg"],
  ["an exchange of two digits", "125 mg", "152 mg"],
  ["a lost zero", "1000 mg", "100 mg"],
  ["an added digit", "100 mg", "1000 mg"],
  ["a lost decimal point", "2.5 mg", "25 mg"],
  ["a comma read as a point", "1,250 mg", "1.250 mg"],
  ["a letter for a digit", "10 mg", "IO mg"],
  ["an exponent written level", "10⁴ mg/m²", "104 mg/m2"],
  ["a unit", "15 mg", "15 kg"],
])("%s is put right", (_, printed, wrong) => {
  const dose = (amount: string) => `The usual dose for an adult is ${amount} a day, taken with water.`;
  expect(textsOf(read(dose(wrong), [block(dose(printed))]))).toEqual([dose(printed)]);
});

const formula = [block(rent), block("y =\n1\n6\nn(n + 1)", "formula")];
const withFraction = (fraction: string) => `${rent}\n\\[y = \\frac${fraction} n(n + 1)\\]`;

test.each(["{6}{6}", "{1}{1}"])("the fraction %s becomes the printed one, not its inverse", (fraction) => {
  expect(read(withFraction(fraction), formula)[1]!.text).toContain("\\frac{1}{6}");
});

test("where a file draws the denominator first, a doubtful digit stays and the page says so", () => {
  const page = settleAgainst(withFraction("{6}{6}"), formula, {
    draw: (lines) => lines.with(2, lines[3]!).with(3, lines[2]!),
  });
  expect(page.blocks[1]!.text).toContain("\\frac{6}{6}");
  expect(page.warnings).toMatchObject([{ code: "vision_number_in_doubt" }]);
});

test("an index and an exponent are told apart", () => {
  const printed = [block(rent), block("y = a + x²\n1 + b + c", "formula")];
  expect(read(`${rent}\n\\[y = a + x_1^1 + b + c\\]`, printed)[1]!.text).toBe("y = a + x_1^2 + b + c");
});

test("the limits of a sum are told apart", () => {
  const printed = [block(rent), block("y = ∑_(k=1)^(10) k + 5", "formula")];
  const sum = (upper: number) => `y = \\sum_{k=1}^{${upper}} k + 5`;
  expect(read(`${rent}\n\\[${sum(11)}\\]`, printed)[1]!.text).toBe(sum(10));
});

test("variables that the layer runs together are not added beside the model's", () => {
  const page = settleAgainst("The units (such as $R_{V_1}$ and $R_{V_2}$) share their weights.", [
    block("The units (such as RV1 and RV2) share their weights."),
  ]);
  expect(page.warnings).toEqual([]);
});

test("a font that misspells its ligatures corrects nothing", () => {
  expect(textsOf(read(rent, [block(rent.replace("first", "Wrst"))]))).toEqual([rent]);
});

test("a misread heading is corrected, not added again", () => {
  const reply = `${rent}\n\n# Terminaton\n\n${notice}`;
  expect(textsOf(read(reply, [block(rent), block("Termination", "heading"), block(notice)]))).toEqual([
    rent,
    "Termination",
    notice,
  ]);
});

test("a running head that layout missed stays out, and a dropped heading comes back", () => {
  const printed = [block("2.1. PAYMENTS 103"), block(rent), block("Termination", "heading"), block(notice)];
  expect(textsOf(read(`${rent}\n\n${notice}`, printed))).toEqual([rent, "Termination", notice]);
});

test("words beside a drawing stay out", () => {
  const printed = [block(rent), block("front door"), block(notice)];
  expect(textsOf(read(`${rent}\n\n${notice}`, printed, { art: [[110, 65, 200, 85]] }))).toEqual([rent, notice]);
});

test("a caption that is drawn last goes back where it stands", () => {
  const printed = [block(rent), block("Figure 1. The flat", "caption"), block(notice)];
  const blocks = read(`${rent}\n\n${notice}`, printed, { draw: ([first, caption, last]) => [first!, last!, caption!] });
  expect(textsOf(blocks)).toEqual(textsOf(printed));
});

test("any one digit or printed line comes back, in whatever order the file draws its lines", () => {
  const lines = [
    "The tenant pays 1200 dollars on day 1 of each month,",
    "and 120 dollars for water on day 12 of each quarter.",
    "Late payment bears interest at 2 percent for 21 days,",
    "after which the landlord may keep 2100 dollars.",
  ];
  const text = lines.join(" ");
  const digits = [...text.matchAll(/\d/g)].map(({ index }) => index);
  const spoiled = fc.oneof(
    fc.constantFrom(...lines).map((line) => text.replace(line, "").trim()),
    fc
      .tuple(fc.constantFrom(...digits), fc.nat(9))
      .map(([at, digit]) => text.slice(0, at) + digit + text.slice(at + 1)),
  );
  fc.assert(
    fc.property(spoiled, fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }), (reply, order) => {
      const blocks = read(reply, [block(lines.join("\n"))], { draw: (drawn) => order.map((at) => drawn[at]!) });
      expect(textsOf(blocks)).toEqual([text]);
    }),
  );
});
