# The compressor.
deflate_EXPORTS := deflate
