/* Nothing here depends on the clock or the host, so the same arrays give the same bytes. */
#include "formats/zip/zip.h"

constexpr int VERSION_CLASSIC = 20;
constexpr int VERSION_ZIP64 = 45;
constexpr int MADE_ON_UNIX = 3 << 8;
constexpr int FIRST_DOS_DATE = 1 << 5 | 1; /* 1980-01-01 */
constexpr int DATA_ALIGNMENT = 64;
constexpr int ALIGNMENT_EXTRA_ID = 0xA11E;
constexpr int ALIGNMENT_EXTRA_SIZE = 6;

static const u32 REGULAR_FILE_RW_R_R = 0100644U << 16;

/* Python's threshold, which keeps clear of readers that take these fields as signed. */
bool needs_zip64(u64 value) { return value > INT32_MAX; }

/* The fields that the local and central headers share, up to the name's length. */
static void append_common_fields(Buffer *out, const ZipMember *member, bool zip64,
                                 bool wide_sizes) {
  if (member->name.size > UINT16_MAX) fail(ERROR_ARGUMENT, "a name is over 65,535 bytes long");
  if (!is_utf8(member->name) || memchr(member->name.data, 0, member->name.size))
    fail(ERROR_ARGUMENT, "the name %s has a NUL or a lone surrogate, which a zip cannot hold",
         quoted(member->name));
  append_integer(out, zip64 ? VERSION_ZIP64 : VERSION_CLASSIC, 2);
  append_integer(out, member->flags | ZIP_FLAG_UTF8, 2);
  append_integer(out, member->method, 2);
  append_integer(out, 0, 2);
  append_integer(out, FIRST_DOS_DATE, 2);
  append_integer(out, member->crc, 4);
  append_integer(out, wide_sizes ? UINT32_MAX : member->stored_size, 4);
  append_integer(out, wide_sizes ? UINT32_MAX : member->size, 4);
  append_integer(out, member->name.size, 2);
}

static void append_zip64_extra(Buffer *extra, const ZipMember *member, bool sizes, bool offset) {
  if (!sizes && !offset) return;
  append_integer(extra, ZIP64_EXTRA_ID, 2);
  append_integer(extra, 16 * sizes + 8 * offset, 2);
  if (sizes) append_integer(extra, member->size, 8);
  if (sizes) append_integer(extra, member->stored_size, 8);
  if (offset) append_integer(extra, member->offset, 8);
}

static void append_alignment_extra(Buffer *extra, u64 data_offset) {
  if (data_offset % DATA_ALIGNMENT == 0) return;
  size_t padding = -(data_offset + ALIGNMENT_EXTRA_SIZE) % DATA_ALIGNMENT;
  append_integer(extra, ALIGNMENT_EXTRA_ID, 2);
  append_integer(extra, 2 + padding, 2);
  append_integer(extra, DATA_ALIGNMENT, 2);
  append_repeated(extra, 0, padding);
}

void append_zip_local_header(Buffer *out, const ZipMember *member, bool zip64) {
  ZipMember shown = *member;
  if (member->flags & ZIP_FLAG_DESCRIPTOR) shown.crc = shown.size = shown.stored_size = 0;
  Buffer extra = {};
  append_zip64_extra(&extra, &shown, zip64, false);
  if (member->method == ZIP_STORED)
    append_alignment_extra(&extra,
                           member->offset + ZIP_LOCAL_SIZE + member->name.size + extra.size);

  append_integer(out, ZIP_LOCAL_SIGNATURE, 4);
  append_common_fields(out, &shown, zip64, zip64);
  append_integer(out, extra.size, 2);
  append(out, member->name);
  append(out, contents(&extra));
}

void append_zip_descriptor(Buffer *out, const ZipMember *member, bool zip64) {
  append_integer(out, ZIP_DESCRIPTOR_SIGNATURE, 4);
  append_integer(out, member->crc, 4);
  append_integer(out, member->stored_size, zip64 ? 8 : 4);
  append_integer(out, member->size, zip64 ? 8 : 4);
}

void append_zip_central_header(Buffer *out, const ZipMember *member) {
  bool wide_sizes = needs_zip64(MAX(member->size, member->stored_size));
  bool wide_offset = needs_zip64(member->offset);
  Buffer extra = {};
  append_zip64_extra(&extra, member, wide_sizes, wide_offset);

  append_integer(out, ZIP_CENTRAL_SIGNATURE, 4);
  append_integer(out, MADE_ON_UNIX | VERSION_ZIP64, 2);
  append_common_fields(out, member, extra.size, wide_sizes);
  append_integer(out, extra.size, 2);
  append_integer(out, 0, 6); /* comment length, disk and internal attributes */
  append_integer(out, REGULAR_FILE_RW_R_R, 4);
  append_integer(out, wide_offset ? UINT32_MAX : member->offset, 4);
  append(out, member->name);
  append(out, contents(&extra));
}

void append_zip_end(Buffer *out, const ZipDirectory *directory) {
  u64 position = directory->offset + directory->size;
  if (directory->count >= UINT16_MAX || needs_zip64(position)) {
    append_integer(out, ZIP64_END_SIGNATURE, 4);
    append_integer(out, ZIP64_END_SIZE - 12, 8);
    append_integer(out, MADE_ON_UNIX | VERSION_ZIP64, 2);
    append_integer(out, VERSION_ZIP64, 2);
    append_integer(out, 0, 8); /* disk numbers */
    append_integer(out, directory->count, 8);
    append_integer(out, directory->count, 8);
    append_integer(out, directory->size, 8);
    append_integer(out, directory->offset, 8);

    append_integer(out, ZIP64_LOCATOR_SIGNATURE, 4);
    append_integer(out, 0, 4);
    append_integer(out, position, 8);
    append_integer(out, 1, 4); /* number of disks */
  }
  append_integer(out, ZIP_END_SIGNATURE, 4);
  append_integer(out, 0, 4); /* disk numbers */
  append_integer(out, MIN(directory->count, UINT16_MAX), 2);
  append_integer(out, MIN(directory->count, UINT16_MAX), 2);
  append_integer(out, MIN(directory->size, UINT32_MAX), 4);
  append_integer(out, MIN(directory->offset, UINT32_MAX), 4);
  append_integer(out, directory->comment.size, 2);
  append(out, directory->comment);
}
