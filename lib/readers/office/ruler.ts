/** The part of a page that text fills. Lengths here are in points. */
export interface Paper {
  /** Of one column. */
  width: number;
  /** Of all its columns, end to end. */
  height: number;
  /** The distance between the lines of the grid that Chinese documents are set on. */
  pitch?: number;
  /** What the grid adds to the width of each Chinese character. */
  tracking?: number;
}

/** A section's page as Word stores it, in twentieths of a point; `charSpace` is in 4096ths. */
type PageSetup = Partial<
  Record<"width" | "height" | "left" | "right" | "top" | "bottom" | "columns" | "pitch" | "charSpace", number>
>;

export function paperOf(setup: PageSetup): Paper {
  const { width = 11906, height = 16838, left = 1440, right = 1440, top = 1440, bottom = 1440, pitch } = setup;
  const columns = Math.max(1, setup.columns ?? 1);
  return {
    width: Math.max(36, ((width - left - right) / 20 + 24) / columns - 24),
    height: Math.max(72, (height - Math.abs(top) - Math.abs(bottom)) / 20) * columns,
    pitch: pitch && pitch > 0 ? pitch / 20 : undefined,
    tracking: Math.min(Math.max((setup.charSpace ?? 0) / 4096, -2), 20),
  };
}

/** What decides the room that a paragraph takes. */
export interface Spacing {
  size?: number;
  before?: number;
  after?: number;
  /** With the rule `auto`, 12 means single spacing. */
  line?: number;
  lineRule?: string;
  left?: number;
  right?: number;
  firstLine?: number;
  offGrid?: boolean;
  keepsWithNext?: boolean;
  style?: string;
  /** No space between paragraphs of this style. */
  closeUp?: boolean;
}

/** A paragraph up to a forced line break, or a table row. */
export interface Step {
  lines: number;
  lineHeight: number;
  /** The space above it, which the top of a page swallows. */
  gap: number;
  pageHeight: number;
  keepsWithNext?: boolean;
}

/** Averages of the usual fonts, as multiples of the font size. */
const narrow = { width: 0.445, height: 1.19 };
const wide = { height: 1.3 };
const usualLine = 14;

/** Measures text as it arrives, without its fonts, and hands on each step as it ends. */
export class Ruler {
  private spacing: Spacing = {};
  private length = 0;
  /** The width of a Chinese character in the line, or 0. */
  private character = 0;
  private tallest = 0;
  private picture = 0;
  private extra = 0;
  private gap = 0;
  private afterBreak = false;

  constructor(
    public paper: Paper,
    private readonly onStep: (step: Step) => void,
  ) {}

  /** A ruler for a table cell, and the height that has been measured with it. */
  cell(width: number) {
    let height = 0;
    const ruler = new Ruler(
      { ...this.paper, width: width - 11 },
      (step) => (height += step.gap + step.lines * step.lineHeight),
    );
    return { ruler, height: () => height + ruler.gap };
  }

  startParagraph(spacing: Spacing): void {
    const isClose = spacing.closeUp && spacing.style === this.spacing.style;
    this.gap = isClose ? 0 : Math.max(this.gap, spacing.before ?? 0);
    this.spacing = spacing;
    this.length = Math.min(spacing.firstLine ?? 0, 1000);
  }

  write(text: string, fontSize = 10): void {
    const size = Math.min(fontSize, 100);
    let wides = 0;
    for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) >= 0x2e80) wides++;
    if (wides > 0) this.character = Math.max(1, size + (this.paper.tracking ?? 0));
    this.length += wides * this.character + (text.length - wides) * size * narrow.width;
    this.tallest = Math.max(this.tallest, size * (wides > 0 ? wide : narrow).height);
  }

  /** A picture in the line. */
  place(width: number, height: number): void {
    this.length += Math.min(width, this.paper.width * 0.95, 1000);
    this.picture = Math.max(this.picture, Math.min(height, this.paper.height));
  }

  /** Room taken outside the line: a footnote, or a picture that text flows around. */
  reserve(height: number): void {
    this.extra += Math.min(Math.max(height, 0), this.paper.height);
  }

  endLine(): void {
    const { left = 0, right = 0, keepsWithNext } = this.spacing;
    const room = this.paper.width - left - right + 0.5;
    const lines = Math.max(1, Math.ceil(this.length / Math.max(24, room - (room % this.character || 0)) - 0.001));
    const isPicture = this.picture > this.tallest * 2 && this.spacing.lineRule !== "exact";
    const height = lines * this.lineHeight() + (isPicture ? this.picture * (this.tallest ? 1 : lines) : 0) + this.extra;
    this.hand(isPicture ? 1 : lines, height, keepsWithNext);
  }

  breakPage(): void {
    if (this.tallest || this.picture) this.endLine();
    this.afterBreak = true;
  }

  endParagraph(): void {
    if (!this.afterBreak || this.tallest || this.picture) this.endLine();
    this.afterBreak = false;
    this.gap = this.spacing.after ?? 0;
  }

  addRow(height: number): void {
    this.hand(Math.min(Math.max(1, Math.round(height / usualLine)), 1000), height + 0.5);
  }

  private lineHeight(): number {
    const { size = 10, line = 12, lineRule = "auto", offGrid } = this.spacing;
    if (lineRule === "exact") return line;
    const natural = this.tallest || size * narrow.height;
    const pitch = offGrid ? undefined : this.paper.pitch;
    const single = pitch ? Math.ceil(natural / pitch) * pitch : natural;
    if (lineRule === "atLeast") return Math.max(line, single);
    return pitch ? Math.max(single, (pitch * line) / 12) : (natural * line) / 12;
  }

  private hand(lines: number, height: number, keepsWithNext?: boolean): void {
    const lineHeight = Math.min(Math.max(height / lines, 0.1), this.paper.height);
    this.onStep({ lines, lineHeight, gap: Math.max(0, this.gap), pageHeight: this.paper.height, keepsWithNext });
    this.length = this.character = this.tallest = this.picture = this.extra = this.gap = 0;
    this.afterBreak = false;
  }
}
