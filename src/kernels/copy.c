#include "kernels/copy.h"

#include "base/simd.h"

/* Gives `call` a constant SIZE for the common sizes, so that copying an item is one move. */
#define WITH_SIZE(size, call)   \
  switch (size) {               \
    case 1: {                   \
      const size_t SIZE = 1;    \
      call;                     \
      break;                    \
    }                           \
    case 2: {                   \
      const size_t SIZE = 2;    \
      call;                     \
      break;                    \
    }                           \
    case 4: {                   \
      const size_t SIZE = 4;    \
      call;                     \
      break;                    \
    }                           \
    case 8: {                   \
      const size_t SIZE = 8;    \
      call;                     \
      break;                    \
    }                           \
    case 16: {                  \
      const size_t SIZE = 16;   \
      call;                     \
      break;                    \
    }                           \
    default: {                  \
      const size_t SIZE = size; \
      call;                     \
    }                           \
  }

static void copy_strided(u8 *to, size_t to_stride, const u8 *from, size_t from_stride, size_t count,
                         size_t size) {
  WITH_SIZE(size, for (size_t i = 0; i < count; i++)
                      memcpy(to + i * to_stride, from + i * from_stride, SIZE))
}

void gather_items(u8 *to, const u8 *from, size_t count, size_t stride, size_t size) {
  if (stride == size)
    memcpy(to, from, count * size);
  else
    copy_strided(to, size, from, stride, count, size);
}

void scatter_items(u8 *to, const u8 *from, size_t count, size_t stride, size_t size) {
  copy_strided(to, stride, from, size, count, size);
}

/* Alternates the items of the low (half 0) or high (half 1) halves of two vectors. */
#define LANE(i, size, half) \
  ((i) / (size) % 2 * 16 + (half) * 8 + (i) / (2 * (size)) * (size) + (i) % (size))
#define ZIP(a, b, s, h)                                                                    \
  SHUFFLE(a, b, LANE(0, s, h), LANE(1, s, h), LANE(2, s, h), LANE(3, s, h), LANE(4, s, h), \
          LANE(5, s, h), LANE(6, s, h), LANE(7, s, h), LANE(8, s, h), LANE(9, s, h),       \
          LANE(10, s, h), LANE(11, s, h), LANE(12, s, h), LANE(13, s, h), LANE(14, s, h),  \
          LANE(15, s, h))
#define ZIP_ANY(a, b, size, h)     \
  ((size) == 1   ? ZIP(a, b, 1, h) \
   : (size) == 2 ? ZIP(a, b, 2, h) \
   : (size) == 4 ? ZIP(a, b, 4, h) \
                 : ZIP(a, b, 8, h))

/* Transposes a square of n vectors of n items: log2(n) perfect shuffles. */
ALWAYS_INLINE void transpose_square(u8 *to, const u64 *rows, const u8 *from, const u64 *columns,
                                    size_t size) {
  const size_t n = VECTOR_BYTES / size;
  u8x16 v[VECTOR_BYTES], zipped[VECTOR_BYTES];
#pragma unroll
  for (size_t k = 0; k < n; k++) v[k] = load_vector(from + columns[k]);
#pragma nounroll
  for (size_t round = 1; round < n; round *= 2) {
#pragma unroll
    for (size_t k = 0; k < n / 2; k++) {
      zipped[2 * k] = ZIP_ANY(v[k], v[k + n / 2], size, 0);
      zipped[2 * k + 1] = ZIP_ANY(v[k], v[k + n / 2], size, 1);
    }
#pragma unroll
    for (size_t k = 0; k < n; k++) v[k] = zipped[k];
  }
#pragma unroll
  for (size_t k = 0; k < n; k++) store_vector(to + rows[k], v[k]);
}

/* The last square of a row or column overlaps the one before, so no edge is left over. */
ALWAYS_INLINE void transpose_squares(Transposition t, u8 *to, const u8 *from, size_t size) {
  const size_t n = VECTOR_BYTES / size;
  for (size_t row = 0; row < t.row_count; row += n) {
    size_t i = MIN(row, t.row_count - n);
    for (size_t column = 0; column < t.column_count; column += n) {
      size_t j = MIN(column, t.column_count - n);
      transpose_square(to + j * size, t.rows + i, from + i * size, t.columns + j, size);
    }
  }
}

ALWAYS_INLINE void transpose_each(Transposition t, u8 *to, const u8 *from, size_t size) {
  for (size_t i = 0; i < t.row_count; i++) {
    u8 *row = to + t.rows[i];
    for (size_t j = 0; j < t.column_count; j++)
      memcpy(row + j * size, from + t.columns[j] + i * size, size);
  }
}

void transpose_items(const Transposition *t, u8 *to, const u8 *from) {
  bool has_squares = MIN(t->row_count, t->column_count) * t->size >= VECTOR_BYTES;
  switch (has_squares ? t->size : 0) {
    case 1: transpose_squares(*t, to, from, 1); break;
    case 2: transpose_squares(*t, to, from, 2); break;
    case 4: transpose_squares(*t, to, from, 4); break;
    case 8: transpose_squares(*t, to, from, 8); break;
    default: WITH_SIZE(t->size, transpose_each(*t, to, from, SIZE))
  }
}
