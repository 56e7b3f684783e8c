#include "base/sort.h"
#include "codecs/crc32.h"
#include "formats/zip/zip.h"

constexpr int MAX_TAIL = ZIP64_END_SIZE + ZIP64_LOCATOR_SIZE + ZIP_END_SIZE + UINT16_MAX;
constexpr int UNICODE_PATH_EXTRA_ID = 0x7075;
constexpr int MAX_DEFLATE_RATIO = 1032;

[[noreturn]] static void damaged(const char *how) {
  fail(ERROR_FORMAT, "the archive's directory is damaged: %s", how);
}

/* Reads the end record at `at`, and the zip64 one before it. A true one follows its directory; a
 * look-alike in a comment or in a member's data does not. */
static bool parse_end(Bytes tail, size_t at, u64 tail_offset, ZipDirectory *directory) {
  const u8 *end = tail.data + at;
  Bytes rest = bytes_from(tail, at + ZIP_END_SIZE);
  *directory = (ZipDirectory){load_u32(end + 16),
                              load_u32(end + 12),
                              load_u16(end + 10),
                              {rest.data, MIN(load_u16(end + 20), rest.size)},
                              0};
  u64 disk = load_u16(end + 4), position = tail_offset + at;

  if (at >= ZIP64_END_SIZE + ZIP64_LOCATOR_SIZE &&
      load_u32(end - ZIP64_LOCATOR_SIZE) == ZIP64_LOCATOR_SIGNATURE) {
    /* If archives are joined, the locator's offset may lead to an earlier one's record. */
    position -= ZIP64_LOCATOR_SIZE + ZIP64_END_SIZE;
    if (load_u32(end - ZIP64_LOCATOR_SIZE - ZIP64_END_SIZE) != ZIP64_END_SIGNATURE)
      position = load_u64(end - ZIP64_LOCATOR_SIZE + 8);
    if (position - tail_offset > at - ZIP64_LOCATOR_SIZE - ZIP64_END_SIZE) return false;
    end = tail.data + (position - tail_offset);
    if (load_u32(end) != ZIP64_END_SIGNATURE) return false;
    disk = load_u32(end + 16);
    directory->count = load_u64(end + 32);
    directory->size = load_u64(end + 40);
    directory->offset = load_u64(end + 48);
  }
  if (directory->offset > position || directory->size != position - directory->offset) return false;
  if (disk) fail(ERROR_UNSUPPORTED, "the archive is one part of a split zip; join the parts first");
  return true;
}

u64 find_zip_directory(Bytes tail, u64 file_size, ZipDirectory *directory) {
  const u8 *last_signature = nullptr;
  for (size_t end = tail.size; end >= ZIP_END_SIZE; end--) {
    const u8 *record = tail.data + end - ZIP_END_SIZE;
    if (load_u32(record) != ZIP_END_SIGNATURE) continue;
    if (!last_signature) last_signature = record;
    if (!parse_end(tail, record - tail.data, file_size - tail.size, directory)) continue;
    directory->trailing = tail.size - end - directory->comment.size;
    if (last_signature < tail.data + tail.size - directory->trailing) return 0;
    fail(ERROR_FORMAT, "several archives are joined end to end, as by repeated torch.save calls");
  }
  if (tail.size < MIN(file_size, MAX_TAIL)) return MIN(file_size, MAX_TAIL);
  if (last_signature)
    fail(ERROR_FORMAT,
         "the archive's directory is not where the end record says: it is damaged, or "
         "several archives are joined end to end, as by repeated torch.save calls");
  fail(ERROR_TRUNCATED,
       "the archive's %llu bytes do not end with a zip directory: it is truncated, or over 64 KiB "
       "of other data follows it",
       file_size);
}

/* The upper half of code page 437. */
static const u16 CP437[] = u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
                           u"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";

/* Unflagged names are CP437 by the specification, but macOS and Info-ZIP write UTF-8 there. */
static Text decode_name(Bytes raw, u16 flags) {
  if (is_utf8(raw)) return raw;
  if (flags & ZIP_FLAG_UTF8) damaged("a name is not valid UTF-8");
  Buffer name = {};
  for (const u8 *byte = raw.data; byte < raw.data + raw.size; byte++)
    append_code_point(&name, *byte < 0x80 ? *byte : CP437[*byte - 0x80]);
  return contents(&name);
}

static void widen_field(u64 *value, Bytes *zip64) {
  if (*value != UINT32_MAX) return;
  if (zip64->size < 8) damaged("a zip64 field is too short");
  *value = load_u64(zip64->data);
  *zip64 = bytes_from(*zip64, 8);
  if (*value > MAX_SAFE_INTEGER) damaged("a size or offset overflows");
}

static void parse_extra_fields(Bytes extra, ZipMember *member) {
  while (extra.size >= 4) {
    u16 id = load_u16(extra.data);
    Bytes field = {extra.data + 4, load_u16(extra.data + 2)};
    if (field.size > extra.size - 4) damaged("an extra field overruns its entry");
    extra = bytes_from(extra, 4 + field.size);
    if (id == ZIP64_EXTRA_ID) {
      widen_field(&member->size, &field);
      widen_field(&member->stored_size, &field);
      widen_field(&member->offset, &field);
    } else if (id == UNICODE_PATH_EXTRA_ID && field.size > 5 && field.data[0] == 1 &&
               load_u32(field.data + 1) == update_crc32(0, member->raw_name)) {
      member->name = decode_name(bytes_from(field, 5), ZIP_FLAG_UTF8);
    }
  }
}

static ZipMember next_member(Bytes *bytes) {
  const u8 *entry = bytes->data;
  if (bytes->size < ZIP_CENTRAL_SIZE || load_u32(entry) != ZIP_CENTRAL_SIGNATURE)
    damaged("an entry has no signature");
  Bytes name = {entry + ZIP_CENTRAL_SIZE, load_u16(entry + 28)};
  size_t extra_size = load_u16(entry + 30);
  size_t size = ZIP_CENTRAL_SIZE + name.size + extra_size + load_u16(entry + 32);
  if (size > bytes->size) damaged("an entry overruns it");
  *bytes = bytes_from(*bytes, size);

  ZipMember member = {.raw_name = name,
                      .flags = load_u16(entry + 8),
                      .method = load_u16(entry + 10),
                      .crc = load_u32(entry + 16),
                      .stored_size = load_u32(entry + 20),
                      .size = load_u32(entry + 24),
                      .offset = load_u32(entry + 42)};
  member.name = decode_name(name, member.flags);
  parse_extra_fields((Bytes){name.data + name.size, extra_size}, &member);
  /* An empty file may have no data at all, whatever its method. */
  if (!member.stored_size) member.method = ZIP_STORED;
  return member;
}

static bool starts_before(const void *a, const void *b) {
  return ((const ZipMember *)a)->offset < ((const ZipMember *)b)->offset;
}

[[noreturn]] static void overlaps(const char *member) {
  fail(ERROR_FORMAT,
       "%s overlaps the next member or the directory: the archive is damaged or a zip bomb",
       member);
}

ZipMember *parse_zip_directory(Bytes bytes, const ZipDirectory *directory, u64 max_members,
                               size_t *count) {
  ZipMember *members = NEW_ARRAY(ZipMember, MIN(bytes.size / ZIP_CENTRAL_SIZE, max_members));
  for (*count = 0; bytes.size; ++*count) {
    check_limit("the number of members", MAX(*count + 1, directory->count), max_members, "members");
    ZipMember member = next_member(&bytes);
    members[*count] = member;
  }
  if ((u16)*count != (u16)directory->count)
    damaged("it does not have the stated number of entries");

  const void **order = sorted(members, *count, sizeof(ZipMember), starts_before);
  u64 limit = directory->offset;
  for (size_t i = *count; i-- > 0;) {
    ZipMember *member = (ZipMember *)order[i];
    if (member->offset + ZIP_LOCAL_SIZE + member->raw_name.size + member->stored_size > limit)
      overlaps(quoted(member->name));
    member->limit = limit;
    limit = member->offset;
  }
  return members;
}

bool is_zip_clutter(Text name) {
  size_t start = name.size;
  while (start > 0 && name.data[start - 1] != '/') start--;
  return (name.size && start == name.size) || skip_prefix(&name, "__MACOSX/") ||
         find_word(bytes_from(name, start), ".DS_Store\0Thumbs.db\0desktop.ini\0") >= 0;
}

static const char *method_name(u16 method) {
  static const u8 NAMED[] = {9, 12, 14, 93, 95};
  for (int i = 0; i < (int)sizeof NAMED; i++)
    if (method == NAMED[i])
      return word_at(" (Deflate64)\0 (bzip2)\0 (LZMA)\0 (Zstandard)\0 (xz)\0", i);
  return "";
}

u64 parse_zip_local_header(Bytes header, const ZipMember *member, u32 name_crc, bool *has_crc) {
  if (header.size < ZIP_LOCAL_SIZE || load_u32(header.data) != ZIP_LOCAL_SIGNATURE)
    damaged("it points to something that is not a member");
  Bytes name = bytes_from(header, ZIP_LOCAL_SIZE);
  if (load_u16(header.data + 26) != name.size || update_crc32(0, name) != name_crc)
    damaged("it points to a member with another name");
  u64 data_offset = member->offset + header.size + load_u16(header.data + 28);
  if (data_offset + member->stored_size > member->limit) overlaps("the member");

  if (member->flags & ZIP_FLAGS_ENCRYPTED_OR_PATCHED)
    fail(ERROR_UNSUPPORTED, "the member is encrypted or a patch");
  if (member->method != ZIP_STORED && member->method != ZIP_DEFLATED)
    fail(ERROR_UNSUPPORTED,
         "the member uses zip method %llu%s; only stored (0) and deflated (8) are read",
         (u64)member->method, method_name(member->method));
  if (member->method == ZIP_STORED ? member->size != member->stored_size
                                   : member->size / MAX_DEFLATE_RATIO > member->stored_size)
    fail(ERROR_FORMAT, "the member claims %llu bytes, which its %llu stored bytes cannot give",
         member->size, member->stored_size);

  /* Some writers record no CRC, and put 0 in both headers. With a descriptor, the local header
   * has 0 anyway. */
  *has_crc = member->crc | load_u32(header.data + 14) | (member->flags & ZIP_FLAG_DESCRIPTOR);
  return data_offset;
}
