/* Zip directories and members, for js/formats/zip/wasm.js. */
#include "formats/zip/zip.h"

#include "base/message.h"
#include "codecs/crc32.h"
#include "codecs/inflate.h"

/* Puts the length of a longer tail to try, or 0 and the directory's place. */
ENTRY(zip_end) {
  Bytes tail = take_bytes();
  u64 file_size = take_size(), max_size = take_size();
  ZipDirectory directory;
  u64 wanted = find_zip_directory(tail, file_size, &directory);
  put_size(wanted);
  if (wanted) return;
  check_limit("the directory's size", directory.size, max_size, "directoryBytes");
  put_size(directory.offset);
  put_size(directory.size);
  put_size(directory.count);
  put_bytes(directory.comment);
  put_size(directory.trailing);
}

/* Puts the number of entries, then each that is a member. */
ENTRY(zip_directory) {
  Bytes bytes = take_bytes();
  ZipDirectory directory = {.offset = take_size()};
  directory.count = take_size();
  size_t count = 0;
  const ZipMember *members = parse_zip_directory(bytes, &directory, take_size(), &count);
  put_size(count);
  u64 first_offset = count ? members[0].offset : 0;
  for (size_t i = 1; i < count; i++) first_offset = MIN(first_offset, members[i].offset);
  put_size(first_offset);
  for (const ZipMember *member = members; member < members + count; member++) {
    if (is_zip_clutter(member->name)) continue;
    put_text(member->name);
    put_size(member->offset);
    put_size(ZIP_LOCAL_SIZE + member->raw_name.size);
    put_size(member->limit);
    put_size(member->stored_size);
    put_size(member->size);
    put_size(member->crc);
    put_size(member->method);
    put_size(member->flags);
    put_size(update_crc32(0, member->raw_name));
  }
}

/* Takes a member's directory entry, and checks it against the local header that `bytes` start
 * with. Returns where its data starts. */
static u64 take_member(Bytes bytes, ZipMember *member, i64 *crc) {
  size_t header_size = take_size();
  *member = (ZipMember){.offset = take_size()};
  member->limit = take_size();
  member->stored_size = take_size();
  member->size = take_size();
  member->crc = take_size();
  member->method = take_size();
  member->flags = take_size();
  bool has_crc = false;
  u64 start =
      parse_zip_local_header((Bytes){bytes.data, header_size}, member, take_size(), &has_crc);
  *crc = has_crc ? (i64)member->crc : NO_CRC;
  return start;
}

/* Puts where the member's data starts, and the CRC to check. */
ENTRY(zip_local_header) {
  ZipMember member;
  i64 crc = 0;
  put_size(take_member(take_bytes(), &member, &crc));
  put_number((double)crc);
}

/* Takes all of a small member. Puts where its data starts, and its checked content. */
ENTRY(zip_content) {
  Bytes bytes = take_bytes();
  ZipMember member;
  i64 crc = 0;
  u64 start = take_member(bytes, &member, &crc);
  if (!take_flag()) crc = NO_CRC;
  Bytes content = {bytes.data + (start - member.offset), member.stored_size};
  if (member.method == ZIP_DEFLATED)
    content = inflate_whole(content, member.size, crc);
  else
    check_crc32(update_crc32(0, content), crc);
  put_size(start);
  put_bytes(content);
}
