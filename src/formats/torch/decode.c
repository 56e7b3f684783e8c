/* Works out the values of tensors that are stored with pending signs, or as quantised codes. */
#include "formats/torch/torch.h"

void apply_signs(Type type, u32 signs, u8 *items, size_t count) {
  size_t size = type_size(type);
  Kind kind = TYPE_INFO[type].kind;
  bool negates = signs & SIGN_NEGATE, conjugates = signs & SIGN_CONJUGATE && kind == KIND_COMPLEX;
  for (u8 *item = items; item < items + count * size; item += size) {
    if (kind == KIND_INTEGER && negates) {
      u64 value = -little_endian((Bytes){item, size});
      memcpy(item, &value, size);
    }
    if (kind == KIND_COMPLEX && negates) item[size / 2 - 1] ^= 0x80;
    if (kind >= KIND_FLOAT && negates != conjugates) item[size - 1] ^= 0x80;
  }
}

ALWAYS_INLINE float code_at(const Quantized *q, size_t index) {
  if (q->type == TYPE_INT8) return (i8)q->codes.data[index];
  if (q->type == TYPE_INT32) return (float)(i32)load_u32(q->codes.data + 4 * index);
  size_t bit = (index + q->skipped) * q->bits;
  return (float)(q->codes.data[bit / 8] >> bit % 8 & ((1U << q->bits) - 1));
}

/* PyTorch subtracts in float32, and multiplies in the precision of the scale. */
void dequantize_codes(const Quantized *q, float *values, size_t count) {
  u64 left = q->run - q->done;
  for (size_t i = 0, channel = 0; i < count; left = q->run, channel = (channel + 1) % q->channels) {
    double scale = q->parameters[2 * channel];
    float zero_point = (float)q->parameters[2 * channel + 1];
    for (size_t end = i + MIN(left, count - i); i < end; i++)
      values[i] = (float)((code_at(q, i) - zero_point) * scale);
  }
}
