#include "formats/npy/npy.h"
#include "fuzz.h"

/* Whatever is read must write back as a header that reads the same. */
static void fuzz(Bytes input) {
  if (!starts_with(input, NPY_MAGIC) || npy_header_size(input) > input.size) return;
  Layout layout = parse_npy_header((Bytes){input.data, npy_header_size(input)}, FUZZ_DEPTH);
  put_layout(&layout);

  Bytes written = format_npy_header(&layout, BYTES(""), 0);
  expect(written.size % 64 == 0 && npy_header_size(written) == written.size);
  Layout again = parse_npy_header(written, 2 * FUZZ_DEPTH);
  expect(again.size == layout.size && again.dtype.item_size == layout.dtype.item_size);
  expect(bytes_equal(format_npy_header(&again, BYTES(""), 0), written));
}
