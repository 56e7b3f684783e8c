/* Dtypes by name, and those that are narrower than a byte, for js/wasm/dtype.js. */
#include "dtype/dtype.h"

#include "base/message.h"
#include "kernels/nibbles.h"

ENTRY(dtype_from_string) {
  Dtype dtype = parse_type_string(take_text());
  put_dtype(&dtype);
}

ENTRY(empty_record) {
  Dtype dtype = record_dtype(nullptr, 0, 0);
  put_dtype(&dtype);
}

ENTRY(unpack_nibbles) {
  Bytes packed = take_bytes();
  u8 *codes = scratch(2ULL * packed.size);
  unpack_nibbles(codes, packed.data, packed.size);
  put_bytes((Bytes){codes, 2 * packed.size});
}
