const continuation = 0x3c;

/** Steps through the records of an Excel 97-2003 stream, as [MS-XLS] lays them out. */
export class Records {
  type = 0;
  /** The next byte to read, and the end of the record that it is in. */
  at = 0;
  end: number;

  constructor(
    readonly bytes: Buffer,
    start: number,
  ) {
    this.end = start;
  }

  next(): boolean {
    if (this.end + 4 > this.bytes.length) return false;
    this.type = this.bytes.readUInt16LE(this.end);
    this.at = this.end + 4;
    this.end = this.at + this.bytes.readUInt16LE(this.end + 2);
    return true;
  }

  /** The 16-bit field at an offset in the record. */
  field(offset: number): number {
    return this.bytes.readUInt16LE(this.at + offset);
  }

  hasMore(): boolean {
    return this.at < this.end || this.bytes.readUInt16LE(this.end) === continuation;
  }

  /** What does not fit in a record goes on in the next. */
  private carryOn(): void {
    if (!this.next() || this.type !== continuation) throw new RangeError("A record is cut short.");
  }

  private take(size: number): number {
    if (this.at >= this.end) this.carryOn();
    return this.bytes.readUIntLE((this.at += size) - size, size);
  }

  private skip(count: number): void {
    for (; count > this.end - this.at; this.carryOn()) count -= this.end - this.at;
    this.at += count;
  }

  /** Each record that the characters run into says anew whether they take one byte or two. */
  characters(count: number, flags = 0): string {
    let text = "";
    while (text.length < count) {
      if (this.end - this.at < 1 + (flags & 1)) {
        this.carryOn();
        flags = this.take(1);
      }
      const size = 1 + (flags & 1);
      const length = Math.min(count - text.length, Math.floor((this.end - this.at) / size)) * size;
      text += this.bytes.toString(size === 1 ? "latin1" : "utf16le", this.at, (this.at += length));
      if (this.at > this.bytes.length) throw new RangeError("A string is cut short.");
    }
    return text;
  }

  /** The string at an offset in the record, without its runs of formatting and its phonetic guide. */
  string(offset: number, countSize = 2): string {
    this.at += offset;
    const [count, flags] = [this.take(countSize), this.take(1)];
    const trailing = (flags & 8 ? this.take(2) * 4 : 0) + (flags & 4 ? this.take(4) : 0);
    const text = this.characters(count, flags);
    this.skip(trailing);
    return text;
  }
}
