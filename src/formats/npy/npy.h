/* The .npy container: a magic string, a Python dict that describes one array, then its data. */
#pragma once

#include "layout/layout.h"
#include "syntax/literal.h"

#define NPY_MAGIC BYTES("\x93NUMPY")

/* The size of the header that `prefix` starts. Ten or twelve bytes are enough to tell. */
u64 npy_header_size(Bytes prefix);
/* `header` is all npy_header_size() bytes. */
Layout parse_npy_header(Bytes header, u32 max_depth);

/* Reads a tuple of dimensions, or a lone one. */
Shape parse_shape(const Literal *literal);
Dtype parse_descr(const Literal *descr);

/* The header that np.save writes. `unprintable` lists the non-ASCII characters of field names that
 * Python's repr escapes. With a non-zero `exact_size` it is padded to that, or empty if too long.
 */
Bytes format_npy_header(const Layout *layout, Text unprintable, u64 exact_size);
