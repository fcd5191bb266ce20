import { finished } from "node:stream/promises";
import { crc32, createDeflateRaw } from "node:zlib";
import { Zip, type ZipInputFile } from "fflate";
import { bytesOf, type Piece } from "@/lib/pieces";

export interface ZipEntry {
  name: string;
  content: Iterable<Piece> | AsyncIterable<Piece>;
}

const deflated = 8;

/** Deflating waits for a turn of the event loop between buffers, so they are large. */
const bufferBytes = 2 ** 21;

/** The pieces as bytes, in two buffers that take turns. What is yielded holds until the one after it has been taken. */
async function* gathered(pieces: ZipEntry["content"], buffers: Buffer[]): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const piece of pieces) {
    // No UTF-16 unit takes more than three bytes.
    const room = typeof piece === "string" ? 3 * piece.length : Infinity;
    if (size > 0 && size + room > bufferBytes) {
      yield buffers[0]!.subarray(0, size);
      buffers.reverse();
      size = 0;
    }
    if (room <= bufferBytes) size += buffers[0]!.write(piece as string, size);
    else if (piece.length > 0) yield bytesOf(piece);
  }
  if (size > 0) yield buffers[0]!.subarray(0, size);
}

/** Packs entries as they come, so that an archive never sits in memory whole. Node deflates on another thread. */
export async function* zipOf(entries: Iterable<ZipEntry> | AsyncIterable<ZipEntry>): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  // A new buffer for each piece would have the collector sweep the whole heap again and again.
  const buffers = [Buffer.allocUnsafe(bufferBytes), Buffer.allocUnsafe(bufferBytes)];
  for await (const { name, content } of entries) {
    const file: ZipInputFile = { filename: name, compression: deflated, size: 0, crc: 0 };
    zip.add(file);
    const level = /\.(png|jpe?g|gif|webp)$/i.test(name) ? 0 : 1;
    const deflate = createDeflateRaw({ level, chunkSize: bufferBytes / 4 });
    const ended = finished(deflate.on("data", (packed) => file.ondata!(null, packed, false)));
    try {
      let deflating: unknown;
      for await (const bytes of gathered(content, buffers)) {
        [file.size, file.crc] = [file.size + bytes.length, crc32(bytes, file.crc)];
        await deflating;
        deflating = new Promise((resolve) => deflate.write(bytes, resolve));
        yield* ready.splice(0);
      }
    } finally {
      deflate.end();
      await ended;
    }
    file.ondata!(null, new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
