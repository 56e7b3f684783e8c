// Writes a PNG (ISO/IEC 15948) where there is no canvas to do it.
import { crc32 } from './wasm.js';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];

/** @param {number} value */
const bigEndian = (value) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);

/** @type {(type: string, data: ArrayLike<number>) => number[]} */
function chunk(type, data) {
  const body = [...new TextEncoder().encode(type), ...Array.from(data)];
  return [...bigEndian(data.length), ...body, ...bigEndian(crc32(Uint8Array.from(body)))];
}

/**
 * @param {Uint8ClampedArray<ArrayBuffer>} pixels RGBA
 * @param {number} width
 */
export async function pngUrl(pixels, width) {
  const height = pixels.length / 4 / width;
  const unfiltered = Uint8Array.of(0);
  const rows = Array.from({ length: height }, (_, y) => [
    unfiltered,
    pixels.subarray(4 * width * y, 4 * width * (y + 1)),
  ]);
  const deflated = new Blob(rows.flat()).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = SIGNATURE.concat(
    // 8 bits a channel, with alpha.
    chunk('IHDR', [...bigEndian(width), ...bigEndian(height), 8, 6, 0, 0, 0]),
    chunk('IDAT', new Uint8Array(await new Response(deflated).arrayBuffer())),
    chunk('IEND', []),
  );
  return `data:image/png;base64,${btoa(bytes.map((byte) => String.fromCharCode(byte)).join(''))}`;
}
