# Everything that `parse` needs.
read_EXPORTS := dtype npy zip safetensors pickle codecs items
