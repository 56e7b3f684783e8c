#include "codecs/crc32.h"
#include "codecs/inflate.h"
#include "formats/zip/zip.h"
#include "fuzz.h"

constexpr int MAX_MEMBERS = 1000;
constexpr int MAX_INFLATED = 1 << 20;

static void fuzz(Bytes input) {
  ZipDirectory directory;
  if (find_zip_directory(input, input.size, &directory)) return;
  size_t count = 0;
  Bytes entries = {input.data + directory.offset, directory.size};
  const ZipMember *members = parse_zip_directory(entries, &directory, MAX_MEMBERS, &count);
  for (const ZipMember *member = members; member < members + count; member++) {
    if (is_zip_clutter(member->name)) continue;
    put_text(member->name);
    bool has_crc = false;
    Bytes header = {input.data + member->offset, ZIP_LOCAL_SIZE + member->raw_name.size};
    u64 start = parse_zip_local_header(header, member, update_crc32(0, member->raw_name), &has_crc);
    expect(start + member->stored_size <= directory.offset);
    if (member->method == ZIP_DEFLATED && member->size <= MAX_INFLATED)
      expect(inflate_whole((Bytes){input.data + start, member->stored_size}, member->size, NO_CRC)
                 .size == member->size);
  }
}
