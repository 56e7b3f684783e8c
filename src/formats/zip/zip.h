/* The ZIP container of .npz, after PKWARE's APPNOTE. The central directory is the authority. */
#pragma once

#include "base/text.h"

constexpr u32 ZIP_LOCAL_SIGNATURE = 0x04034b50;
constexpr u32 ZIP_DESCRIPTOR_SIGNATURE = 0x08074b50;
constexpr u32 ZIP_CENTRAL_SIGNATURE = 0x02014b50;
constexpr u32 ZIP_END_SIGNATURE = 0x06054b50;
constexpr u32 ZIP64_END_SIGNATURE = 0x06064b50;
constexpr u32 ZIP64_LOCATOR_SIGNATURE = 0x07064b50;

constexpr int ZIP_LOCAL_SIZE = 30;
constexpr int ZIP_CENTRAL_SIZE = 46;
constexpr int ZIP_END_SIZE = 22;
constexpr int ZIP64_END_SIZE = 56;
constexpr int ZIP64_LOCATOR_SIZE = 20;

constexpr int ZIP_STORED = 0;
constexpr int ZIP_DEFLATED = 8;

constexpr int ZIP_FLAGS_ENCRYPTED_OR_PATCHED = 1 | 1 << 5 | 1 << 6;
constexpr int ZIP_FLAG_DESCRIPTOR = 1 << 3;
constexpr int ZIP_FLAG_UTF8 = 1 << 11;

constexpr int ZIP64_EXTRA_ID = 1;

typedef struct {
  u64 offset, size;
  u64 count; /* writers without zip64 let this wrap at 65,536 */
  Bytes comment;
  size_t trailing; /* how many bytes follow the end record and its comment */
} ZipDirectory;

typedef struct {
  Text name;
  Bytes raw_name;
  u64 offset; /* of the local header */
  u64 limit;  /* where the next member, or the directory, starts */
  u64 stored_size, size;
  u32 crc;
  u16 method, flags;
} ZipMember;

/* Looks for the end record in the last bytes of a file. Returns 0 on success, or else the length
 * of a longer tail to try. */
u64 find_zip_directory(Bytes tail, u64 file_size, ZipDirectory *directory);

/* Returns every entry, in directory order. Fails if any two overlap. */
ZipMember *parse_zip_directory(Bytes bytes, const ZipDirectory *directory, u64 max_members,
                               size_t *count);

/* Folders, and the files that archivers and file managers add. */
bool is_zip_clutter(Text name);

/* Checks a member against its local header, and returns the offset of its data. `header` runs to
 * the end of the name, whose CRC stands in for the name in the directory. */
u64 parse_zip_local_header(Bytes header, const ZipMember *member, u32 name_crc, bool *has_crc);

/* With ZIP_FLAG_DESCRIPTOR, the CRC and sizes are not used. The header's length depends only on
 * the name, the offset, the method and `zip64`, so it can be rewritten in place. */
void append_zip_local_header(Buffer *out, const ZipMember *member, bool zip64);
void append_zip_descriptor(Buffer *out, const ZipMember *member, bool zip64);
void append_zip_central_header(Buffer *out, const ZipMember *member);
void append_zip_end(Buffer *out, const ZipDirectory *directory);
/* Whether a size or offset is too large for the classic 32-bit fields. */
bool needs_zip64(u64 value);
