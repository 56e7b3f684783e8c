/* What an element is. Every format describes its arrays with a Dtype. */
#pragma once

#include "base/shape.h"
#include "base/text.h"

/* In the order of KINDS in js/wasm/dtype.js. */
typedef enum {
  KIND_BOOL,
  KIND_INTEGER,
  KIND_FLOAT,
  KIND_COMPLEX,
  KIND_DATETIME,
  KIND_TIMEDELTA,
  KIND_UNICODE,
  KIND_BYTES,
  KIND_VOID,
  KIND_RECORD,
  KIND_OBJECT,
  KIND_OPAQUE, /* can be listed and copied, but not decoded */
} Kind;

/* Every type: its id, name, kind, letter in a NumPy type string, bits (0 if the dtype says), and
 * the part that is byte-swapped as one. INT8 to FLOAT64 follow ARRAYS in js/wasm/dtype.js.
 * A float4 takes a byte, as in ml_dtypes; files that pack them go through kernels/nibbles.h. */
#define TYPES(X)                                              \
  X(INT8, "int8", INTEGER, 'i', 8, INT8)                      \
  X(UINT8, "uint8", INTEGER, 'u', 8, UINT8)                   \
  X(INT16, "int16", INTEGER, 'i', 16, INT16)                  \
  X(UINT16, "uint16", INTEGER, 'u', 16, UINT16)               \
  X(INT32, "int32", INTEGER, 'i', 32, INT32)                  \
  X(UINT32, "uint32", INTEGER, 'u', 32, UINT32)               \
  X(INT64, "int64", INTEGER, 'i', 64, INT64)                  \
  X(UINT64, "uint64", INTEGER, 'u', 64, UINT64)               \
  X(FLOAT32, "float32", FLOAT, 'f', 32, FLOAT32)              \
  X(FLOAT64, "float64", FLOAT, 'f', 64, FLOAT64)              \
  X(BOOL, "bool", BOOL, 'b', 8, UINT8)                        \
  X(FLOAT16, "float16", FLOAT, 'f', 16, UINT16)               \
  X(BFLOAT16, "bfloat16", FLOAT, 'V', 16, UINT16)             \
  X(FLOAT8_E4M3FN, "float8_e4m3fn", FLOAT, 'V', 8, UINT8)     \
  X(FLOAT8_E5M2, "float8_e5m2", FLOAT, 'f', 8, UINT8)         \
  X(FLOAT8_E4M3FNUZ, "float8_e4m3fnuz", FLOAT, 'V', 8, UINT8) \
  X(FLOAT8_E5M2FNUZ, "float8_e5m2fnuz", FLOAT, 'V', 8, UINT8) \
  X(FLOAT8_E8M0FNU, "float8_e8m0fnu", FLOAT, 'V', 8, UINT8)   \
  X(FLOAT4_E2M1FN, "float4_e2m1fn", FLOAT, 'V', 8, UINT8)     \
  X(FLOAT128, "float128", FLOAT, 'f', 128, FLOAT128)          \
  X(COMPLEX64, "complex64", COMPLEX, 'c', 64, FLOAT32)        \
  X(COMPLEX128, "complex128", COMPLEX, 'c', 128, FLOAT64)     \
  X(COMPLEX256, "complex256", COMPLEX, 'c', 256, FLOAT128)    \
  X(DATETIME, "datetime64", DATETIME, 'M', 64, INT64)         \
  X(TIMEDELTA, "timedelta64", TIMEDELTA, 'm', 64, INT64)      \
  X(UNICODE, "U", UNICODE, 'U', 0, UINT32)                    \
  X(BYTES, "S", BYTES, 'S', 0, UINT8)                         \
  X(VOID, "V", VOID, 'V', 0, UINT8)                           \
  X(RECORD, "record", RECORD, 0, 0, UINT8)                    \
  X(OBJECT, "object", OBJECT, 'O', 64, UINT8)                 \
  X(FLOAT6_E2M3FN, "float6_e2m3fn", OPAQUE, 0, 6, UINT8)      \
  X(FLOAT6_E3M2FN, "float6_e3m2fn", OPAQUE, 0, 6, UINT8)

#define AS_TYPE_ID(id, ...) TYPE_##id,
typedef enum { TYPES(AS_TYPE_ID) TYPE_COUNT } Type;

typedef struct {
  const char *name;
  u8 kind, letter, part;
  u16 bits;
} TypeInfo;

extern const TypeInfo TYPE_INFO[TYPE_COUNT];

static inline u32 type_size(Type type) { return TYPE_INFO[type].bits / 8; }

#define TIME_UNITS "generic\0Y\0M\0W\0D\0h\0m\0s\0ms\0us\0ns\0ps\0fs\0as\0"
typedef enum : u8 {
  UNIT_GENERIC,
  UNIT_YEAR,
  UNIT_MONTH,
  UNIT_WEEK,
  UNIT_DAY,
  UNIT_HOUR,
  UNIT_MINUTE,
  UNIT_SECOND,
  UNIT_MILLISECOND, /* each later unit is a thousandth of the one before */
  UNIT_MICROSECOND,
  UNIT_NANOSECOND,
} TimeUnit;

/* NumPy keeps item sizes and time multiples in a C int. */
constexpr int MAX_ITEM_SIZE = INT32_MAX;

typedef struct Field Field;

typedef struct {
  Type type;
  bool big_endian; /* false wherever byte order means nothing */
  bool has_objects;
  TimeUnit unit;
  u32 multiple;
  u32 item_size; /* 0 for the types that are narrower than a byte */
  u32 field_count;
  const Field *fields;
} Dtype;

struct Field {
  Text name, title; /* title.data is nullptr if there is none */
  u32 offset;
  Shape shape;
  Dtype dtype;
};

static inline Kind kind_of(const Dtype *dtype) { return TYPE_INFO[dtype->type].kind; }

/* A little-endian dtype of a type that has a fixed size. */
Dtype simple_dtype(Type type);
void set_big_endian(Dtype *dtype, bool big_endian);
/* Fails if fields share a name or reach past the item. */
Dtype record_dtype(const Field *fields, u32 count, u64 item_size);
u64 field_bytes(const Field *field);

/* Reads a type string: '<f4', 'float32', 'd', 'M8[15ms]'. */
Dtype parse_type_string(Text text);
/* Appends '[15ms]', or nothing for the generic unit. */
void append_time_unit(Buffer *out, const Dtype *dtype);

/* All of a dtype but a record's size and fields. */
Dtype dtype_of_key(u64 key);
Type type_of_key(u64 key);
Dtype take_dtype();
void put_dtype(const Dtype *dtype);
