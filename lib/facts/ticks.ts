const ticked = /[☑☒✓✔√■]/;

/**
 * A line of a form as what it asserts: its ticked options, without their marks, or nothing if none is ticked.
 * □ also stands for a bullet or a missing character, so it is a box only in a text that has ticks.
 */
export function readTicks(line: string, hasTicks: boolean): string {
  const hasBoxes = line.includes("☐") || (line.includes("□") && (hasTicks || /[√■]/.test(line)));
  if (!hasBoxes) return line.replace(/^[☑☒] ?/, "");
  if (!ticked.test(line)) return "";
  const boxFollows = /[☐□☑☒✓✔√■]$/.test(line);
  return line
    .replace(boxFollows ? /[^ :：☐□☑☒✓✔√■]{1,40} ?[☐□]/g : /[☐□][^☐□☑☒✓✔√■]*/g, "")
    .replace(/[☑☒✓✔√■] ?/g, " ")
    .replace(/ +/g, " ")
    .replace("： ", "：")
    .trim();
}
