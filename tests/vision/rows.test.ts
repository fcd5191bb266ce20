import fc from "fast-check";
import { expect, test } from "vitest";
import { gridOf, rowSpansOf } from "@/lib/document/table";
import { block, pipes, read, table } from "./support";

const flats = [
  ["Flat", "Town", "Rent"],
  ["North wing", "Leeds", "1200"],
  ["South wing", "Leeds", "1350"],
  ["Garden room", "York", "980"],
];

test.each([1, 2, 3])("row %i of a table is restored in its place", (dropped) => {
  const [restored] = read(pipes(flats.toSpliced(dropped, 1)), [table(flats)]);
  expect(gridOf(restored!)).toEqual(flats);
  expect(restored!.places).toMatchObject(rowSpansOf(restored!));
  expect(restored!.table!.headerRows).toBe(1);
});

test("a misread row is corrected, not added again", () => {
  expect(gridOf(read(pipes(flats).replace("1350", "1850"), [table(flats)])[0]!)).toEqual(flats);
});

test("a row is not restored where its cells could land under the wrong headers", () => {
  const printed = flats.map((row) => [...row, "per month"]);
  expect(gridOf(read(pipes(flats.slice(0, 3)), [table(printed)])[0]!)).toEqual(flats.slice(0, 3));
});

test("a table keeps the columns that its header lacks, and a cell broken over lines", () => {
  expect(gridOf(read("| Flat |\n|---|\n| North  \nwing | 1200 |", [])[0]!)).toEqual([
    ["Flat", ""],
    ["North wing", "1200"],
  ]);
});

test("a row is restored by its place on the page, though layout saw no table", () => {
  const printed = flats.map((row) => block(row.join("\t")));
  expect(gridOf(read(pipes(flats.toSpliced(2, 1)), printed)[0]!)).toEqual(flats);
});

test("a row does not land out of order in a table that the model reordered", () => {
  const reordered = [flats[0]!, flats[3]!, flats[1]!];
  const grid = gridOf(read(pipes(reordered), [table(flats)])[0]!);
  expect([reordered, [...reordered, flats[2]]]).toContainEqual(grid);
});

test("a table that the model passed over comes back whole", () => {
  const [intro, note] = ["The flats are let at these monthly rents.", "Each rent is reviewed once a year."];
  const blocks = read(`${intro}\n\n${note}`, [block(intro), table(flats), block(note)]);
  expect(blocks.map(({ text }) => text)).toEqual([intro, table(flats).text, note]);
});

test("the rows of a skipped table are not added to the one before it", () => {
  const garages = [
    ["Garage", "Street", "Fee"],
    ["Lock-up", "Mill Lane", "75"],
  ];
  expect(read(pipes(flats), [table(flats), table(garages)]).map(gridOf)).toEqual([flats, garages]);
});

test("an emptied cell is filled", () => {
  expect(gridOf(read(pipes(flats).replace("1350", ""), [table(flats)])[0]!)).toEqual(flats);
});

test("any row of a table of repeats comes back where it was", () => {
  const values = fc.array(fc.tuple(fc.constantFrom("paid", "overdue"), fc.constantFrom("100.00", "250.00")), {
    minLength: 3,
    maxLength: 8,
  });
  fc.assert(
    fc.property(values, fc.nat(), (rows, pick) => {
      const grid = [["Customer", "State", "Amount"], ...rows.map((row, at) => [`Customer no. ${at + 1}`, ...row])];
      expect(gridOf(read(pipes(grid.toSpliced(1 + (pick % rows.length), 1)), [table(grid)])[0]!)).toEqual(grid);
    }),
  );
});
