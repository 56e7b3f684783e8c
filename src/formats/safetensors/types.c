#include "formats/safetensors/safetensors.h"

const char SAFETENSORS_TYPE_NAMES[] =
    "BOOL\0F4\0F6_E2M3\0F6_E3M2\0U8\0I8\0F8_E5M2\0F8_E4M3\0F8_E8M0\0F8_E4M3FNUZ\0F8_E5M2FNUZ\0"
    "I16\0U16\0F16\0BF16\0I32\0U32\0F32\0C64\0F64\0I64\0U64\0";

const u8 SAFETENSORS_TYPES[SAFETENSORS_TYPE_COUNT] = {TYPE_BOOL,
                                                      TYPE_FLOAT4_E2M1FN,
                                                      TYPE_FLOAT6_E2M3FN,
                                                      TYPE_FLOAT6_E3M2FN,
                                                      TYPE_UINT8,
                                                      TYPE_INT8,
                                                      TYPE_FLOAT8_E5M2,
                                                      TYPE_FLOAT8_E4M3FN,
                                                      TYPE_FLOAT8_E8M0FNU,
                                                      TYPE_FLOAT8_E4M3FNUZ,
                                                      TYPE_FLOAT8_E5M2FNUZ,
                                                      TYPE_INT16,
                                                      TYPE_UINT16,
                                                      TYPE_FLOAT16,
                                                      TYPE_BFLOAT16,
                                                      TYPE_INT32,
                                                      TYPE_UINT32,
                                                      TYPE_FLOAT32,
                                                      TYPE_COMPLEX64,
                                                      TYPE_FLOAT64,
                                                      TYPE_INT64,
                                                      TYPE_UINT64};

u64 tensor_bytes(const Tensor *tensor) {
  Type type = tensor->layout.dtype.type;
  u64 item_bits = type == TYPE_FLOAT4_E2M1FN ? 4 : TYPE_INFO[type].bits;
  u64 bits = shape_bytes(tensor->layout.shape, 1) * item_bits;
  if (bits % 8)
    fail(ERROR_FORMAT, "tensor %s does not fill a whole number of bytes", quoted(tensor->name));
  return bits / 8;
}
