/* Headers and directories, for js/wasm/writers.js. */
#include "base/message.h"
#include "codecs/crc32.h"
#include "formats/safetensors/safetensors.h"
#include "formats/zip/zip.h"

static Layout take_layout() {
  Layout layout = {.dtype = take_dtype()};
  layout.shape = take_shape();
  layout.fortran_order = take_flag();
  if (!layout.dtype.has_objects) shape_bytes(layout.shape, layout.dtype.item_size);
  return layout;
}

static Bytes take_npy_header() {
  Layout layout = take_layout();
  Text unprintable = take_text();
  return format_npy_header(&layout, unprintable, take_size());
}

ENTRY(npy_header) { put_bytes(take_npy_header()); }

/* Puts the header, then the tensors' numbers in the order that their data must follow. */
ENTRY(safetensors_header) {
  Safetensors file = {.count = take_size()};
  Tensor *tensors = NEW_ARRAY(Tensor, file.count);
  for (size_t i = 0; i < file.count; i++) {
    tensors[i].name = take_text();
    tensors[i].layout = take_layout();
  }
  if (take_flag()) {
    file.metadata_count = take_size();
    Text *texts = NEW_ARRAY(Text, file.metadata_count);
    for (size_t i = 0; i < file.metadata_count; i++) texts[i] = take_text();
    file.metadata = texts;
  }
  put_bytes(format_safetensors_header(&file, tensors));
  for (size_t i = 0; i < file.count; i++) put_size(file.tensors[i] - tensors);
}

/* Puts a member's local header, its data descriptor if it has one, and its directory entry. */
ENTRY(zip_records) {
  ZipMember member = {.name = take_text()};
  member.offset = take_size();
  member.method = take_flag() ? ZIP_DEFLATED : ZIP_STORED;
  member.flags = take_flag() ? ZIP_FLAG_DESCRIPTOR : 0;
  bool zip64 = needs_zip64(take_size());
  member.crc = take_size();
  member.stored_size = take_size();
  member.size = take_size();

  Buffer local = {}, descriptor = {}, central = {};
  append_zip_local_header(&local, &member, zip64);
  if (member.flags) append_zip_descriptor(&descriptor, &member, zip64);
  append_zip_central_header(&central, &member);
  put_bytes(contents(&local));
  put_bytes(contents(&descriptor));
  put_bytes(contents(&central));
}

ENTRY(zip_end) {
  ZipDirectory directory = {.offset = take_size()};
  directory.size = take_size();
  directory.count = take_size();
  directory.comment = take_bytes();
  Buffer out = {};
  append_zip_end(&out, &directory);
  put_bytes(contents(&out));
}

/* The CRC of two pieces, from their own and the length of the second. */
ENTRY(combine_crcs) {
  u32 first = take_size(), second = take_size();
  put_size(combine_crc32(first, second, take_size()));
}
