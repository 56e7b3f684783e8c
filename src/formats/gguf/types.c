/* ggml's tensor types. This is the only file that sees ggml's headers. */
#include "formats/gguf/gguf.h"
#include "kernels/kernels.h"

#include <ggml-quants.h>

/* Each type that ggml can dequantise: its name, its name in ggml's code, and its items a block. */
#define BLOCK_TYPES(X)      \
  X(Q1_0, q1_0, QK1_0)      \
  X(Q2_0, q2_0, QK2_0)      \
  X(Q4_0, q4_0, QK4_0)      \
  X(Q4_1, q4_1, QK4_1)      \
  X(Q5_0, q5_0, QK5_0)      \
  X(Q5_1, q5_1, QK5_1)      \
  X(Q8_0, q8_0, QK8_0)      \
  X(Q2_K, q2_K, QK_K)       \
  X(Q3_K, q3_K, QK_K)       \
  X(Q4_K, q4_K, QK_K)       \
  X(Q5_K, q5_K, QK_K)       \
  X(Q6_K, q6_K, QK_K)       \
  X(Q8_K, q8_K, QK_K)       \
  X(IQ1_S, iq1_s, QK_K)     \
  X(IQ1_M, iq1_m, QK_K)     \
  X(IQ2_XXS, iq2_xxs, QK_K) \
  X(IQ2_XS, iq2_xs, QK_K)   \
  X(IQ2_S, iq2_s, QK_K)     \
  X(IQ3_XXS, iq3_xxs, QK_K) \
  X(IQ3_S, iq3_s, QK_K)     \
  X(IQ4_NL, iq4_nl, QK4_NL) \
  X(IQ4_XS, iq4_xs, QK_K)   \
  X(TQ1_0, tq1_0, QK_K)     \
  X(TQ2_0, tq2_0, QK_K)     \
  X(MXFP4, mxfp4, QK_MXFP4) \
  X(NVFP4, nvfp4, QK_NVFP4)

#define AS_FUNCTION(NAME, name, items)                                    \
  static void dequantize_##name(const void *from, float *to, i64 count) { \
    dequantize_row_##name(from, to, count);                               \
  }
BLOCK_TYPES(AS_FUNCTION)

/* ggml has no dequantiser for Q8_1, which is Q8_0 with a cached sum after each scale. */
static void dequantize_q8_1(const void *from, float *to, i64 count) {
  for (const block_q8_1 *block = from; count > 0; block++, to += QK8_1, count -= QK8_1) {
    block_q8_0 plain = {.d = load_u16(block)};
    memcpy(plain.qs, block->qs, sizeof plain.qs);
    dequantize_row_q8_0(&plain, to, QK8_0);
  }
}

/* The pinned ggml predates this type. */
constexpr int F8_E4M3_ID = 43;

static void dequantize_f8_e4m3(const void *from, float *to, i64 count) {
  const u32 *table = get_widening_table(TYPE_FLOAT8_E4M3FN);
  for (i64 i = 0; i < count; i++) memcpy(to + i, table + ((const u8 *)from)[i], sizeof(float));
}

#define AS_ROW(NAME, name, items)                            \
  [GGML_TYPE_##NAME] = {#NAME,                               \
                        TYPE_FLOAT32,                        \
                        items,                               \
                        sizeof(block_##name),                \
                        GGML_TYPE_##NAME == GGML_TYPE_NVFP4, \
                        dequantize_##name},

static const GgmlType GGML_TYPES[] = {
    [F8_E4M3_ID] = {"F8_E4M3", TYPE_FLOAT8_E4M3FN, 1, 1, true, dequantize_f8_e4m3},
    [GGML_TYPE_F16] = {"F16", TYPE_FLOAT16, 1, 2, false, nullptr},
    [GGML_TYPE_BF16] = {"BF16", TYPE_BFLOAT16, 1, 2, false, nullptr},
    [GGML_TYPE_F32] = {"F32", TYPE_FLOAT32, 1, 4, false, nullptr},
    [GGML_TYPE_F64] = {"F64", TYPE_FLOAT64, 1, 8, false, nullptr},
    [GGML_TYPE_I8] = {"I8", TYPE_INT8, 1, 1, false, nullptr},
    [GGML_TYPE_I16] = {"I16", TYPE_INT16, 1, 2, false, nullptr},
    [GGML_TYPE_I32] = {"I32", TYPE_INT32, 1, 4, false, nullptr},
    [GGML_TYPE_I64] = {"I64", TYPE_INT64, 1, 8, false, nullptr},
    AS_ROW(Q8_1, q8_1, QK8_1) BLOCK_TYPES(AS_ROW)};

const GgmlType *ggml_type_with_id(u64 id) {
  return id < COUNT_OF(GGML_TYPES) && GGML_TYPES[id].name ? &GGML_TYPES[id] : nullptr;
}

const char *get_ggml_type_name(u64 id) {
  /* ggml has retired most of these. The last two are from PrismML's fork. */
  static const struct {
    u8 id;
    const char *name;
  } UNSUPPORTED[] = {{4, "Q4_2"},      {5, "Q4_3"},        {31, "Q4_0_4_4"},   {32, "Q4_0_4_8"},
                     {33, "Q4_0_8_8"}, {36, "IQ4_NL_4_4"}, {37, "IQ4_NL_4_8"}, {38, "IQ4_NL_8_8"},
                     {142, "PQ2_0"},   {143, "PTQ1_0"}};
  for (size_t i = 0; i < COUNT_OF(UNSUPPORTED); i++)
    if (UNSUPPORTED[i].id == id) return UNSUPPORTED[i].name;
  const GgmlType *type = ggml_type_with_id(id);
  return type ? type->name : "";
}

static void apply_scales(float *items, size_t count, Scales scales) {
  u64 remaining_count = scales.item_count - scales.skipped_count;
  for (const u8 *next = scales.factors.data; count > 0; next += sizeof(float)) {
    float factor;
    memcpy(&factor, next, sizeof factor);
    size_t run_length = MIN(remaining_count, count);
    for (size_t i = 0; i < run_length; i++) *items++ *= factor;
    count -= run_length;
    remaining_count = scales.item_count;
  }
}

Bytes dequantize_blocks(const GgmlType *type, Bytes blocks, Scales scales) {
  size_t count = blocks.size / type->block_bytes * type->block_items;
  float *items = scratch((u64)count * sizeof(float));
  type->dequantize(blocks.data, items, (i64)count);
  if (scales.item_count) apply_scales(items, count, scales);
  return (Bytes){(const u8 *)items, count * sizeof(float)};
}
