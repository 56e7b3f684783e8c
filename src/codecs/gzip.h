/* The wrapper that gzip (RFC 1952) puts around each deflate stream of a file. */
#pragma once

#include "base/base.h"

/* A CRC-32, then the length modulo 2^32. */
constexpr int GZIP_TRAILER_SIZE = 8;

#define GZIP_MAGIC BYTES("\x1f\x8b\x08")

/* The NULs and line ends that a tape or a transfer has added after a stream. */
size_t gzip_padding_size(Bytes bytes);
/* More than `bytes.size` if the header is incomplete. */
size_t gzip_header_size(Bytes bytes);
