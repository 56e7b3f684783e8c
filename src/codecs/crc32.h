/* The CRC-32 of zip and gzip. */
#pragma once

#include "base/base.h"

/* The CRC-32 of zip and gzip. Start from 0. */
u32 update_crc32(u32 crc, Bytes bytes);

/* In place of a recorded CRC, when there is none to check. */
constexpr int NO_CRC = -1;

void check_crc32(u32 found, i64 recorded);
/* The CRC of two pieces, from their own and the length of the second. */
u32 combine_crc32(u32 first, u32 second, u64 length);
