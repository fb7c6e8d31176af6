import { crc32, deflateRawSync } from "node:zlib";

/** A zip of these files. `claimedSize` lets a test declare a size without making that much data. */
export function zip(files: Record<string, unknown>, claimedSize?: number) {
  const parts = [];
  const directory = [];
  let offset = 0;
  const fields = (...pairs: [bytes: number, value: number][]) =>
    Buffer.concat(pairs.map(([bytes, value]) => Buffer.from(Uint32Array.of(value).buffer, 0, bytes)));
  for (const [path, content] of Object.entries(files)) {
    const name = Buffer.from(path);
    const data = Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content));
    const packed = deflateRawSync(data);
    const shared = fields(
      [2, 20],
      [2, 0],
      [2, 8],
      [4, 0],
      [4, crc32(data)],
      [4, packed.length],
      [4, claimedSize ?? data.length],
      [2, name.length],
      [2, 0],
    );
    directory.push(fields([4, 0x02014b50], [2, 20]), shared, fields([2, 0], [2, 0], [2, 0], [4, 0], [4, offset]), name);
    parts.push(fields([4, 0x04034b50]), shared, name, packed);
    offset += 4 + shared.length + name.length + packed.length;
  }
  const count = Object.keys(files).length;
  const listing = Buffer.concat(directory);
  const end = fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, listing.length], [4, offset], [2, 0]);
  return Buffer.concat([...parts, listing, end]);
}
