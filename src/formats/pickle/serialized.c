/* Files that a pickle holds as bytes, such as the result of pickle.dumps. */
#include "formats/torch/torch.h"
#include "formats/zip/zip.h"

static bool contains_bytes(Bytes bytes, Bytes part) {
  for (; bytes.size; bytes = bytes_from(bytes, 1))
    if (starts_with(bytes, part)) return true;
  return false;
}

/* Protocols 0 and 1 have no header. They must start with a dict or a list and its memo entry, or
 * else name a function that rebuilds arrays. */
static bool is_old_pickle(Bytes bytes) {
  const Bytes starts[] = {BYTES("(dp0\n"), BYTES("(dp1\n"), BYTES("(lp0\n"), BYTES("(lp1\n"),
                          BYTES("}q\0"),   BYTES("}q\1"),   BYTES("]q\0"),   BYTES("]q\1")};
  if (bytes.data[bytes.size - 1] != STOP) return false;
  for (size_t i = 0; i < COUNT_OF(starts); i++)
    if (starts_with(bytes, starts[i])) return true;
  return (*bytes.data == MARK || *bytes.data == GLOBAL) &&
         (contains_bytes(bytes, BYTES("core.multiarray\n_reconstruct\n")) ||
          contains_bytes(bytes, BYTES("ctorch._utils\n_rebuild")));
}

/* A pickle that fails to run fails the whole file, so this must not match hashes or other random
 * bytes. It requires a first frame that fits or, before protocol 4, an early first memo entry. */
static bool is_pickle(Bytes bytes) {
  constexpr int FRAME_HEADER_END = 11;
  constexpr int MEMO_SEARCH_BYTES = 256;
  if (bytes.size < FRAME_HEADER_END) return false;
  if (!starts_with_protocol(bytes)) return is_old_pickle(bytes);
  if (bytes.data[1] >= 4) return bytes.data[2] == FRAME && load_u64(bytes.data + 3) < bytes.size;
  if (starts_with(bytes_from(bytes, 4), LEGACY_MAGIC)) return true;
  Bytes start = {bytes.data, MIN(bytes.size, MEMO_SEARCH_BYTES)};
  return bytes.data[bytes.size - 1] == STOP &&
         (contains_bytes(start, BYTES("q\0")) || contains_bytes(start, BYTES("q\1")));
}

/* The size of a JSON header, then that header. */
static bool is_safetensors(Bytes bytes) {
  constexpr int HEADER_OFFSET = 8;
  if (bytes.size <= HEADER_OFFSET || load_u64(bytes.data) > bytes.size - HEADER_OFFSET)
    return false;
  Bytes header = {bytes.data + HEADER_OFFSET, load_u64(bytes.data)};
  return starts_with(header, BYTES("{")) && contains_bytes(header, BYTES("\"data_offsets\""));
}

/* What an array file is, if it is one that is not read from inside a pickle; or nullptr. */
static const char *describe_array_file(Bytes bytes) {
  constexpr int NAME_SIZE_OFFSET = 26;
  if (starts_with(bytes, BYTES("\x93NUMPY"))) return "a .npy file";
  if (is_safetensors(bytes)) return "a safetensors file";
  if (bytes.size < ZIP_LOCAL_SIZE || load_u32(bytes.data) != ZIP_LOCAL_SIGNATURE) return nullptr;
  Bytes name = bytes_from(bytes, ZIP_LOCAL_SIZE);
  name.size = MIN(name.size, MIN(load_u16(bytes.data + NAME_SIZE_OFFSET), UINT8_MAX));
  if (contains_bytes(name, BYTES("/data.pkl"))) return "a PyTorch checkpoint";
  return contains_bytes(name, BYTES(".npy")) ? "a .npz file" : nullptr;
}

Value *read_serialized_value(Budget *budget, Bytes bytes) {
  const char *description = describe_array_file(bytes);
  if (description)
    return tensor_value(
        budget, new_unreadable_tensor(budget, TYPE_VOID, (Shape){},
                                      "this is %s inside a bytes value of %llu bytes; "
                                      "take the bytes from object(), and open them as a file",
                                      description, (u64)bytes.size));
  if (!is_pickle(bytes)) return nullptr;
  spend_bytes(budget, bytes.size);
  PickleFile file;
  begin_pickle_file(&file, bytes, 0, bytes.size, budget);
  file.is_in_memory = true;
  return read_pickles(&file, true);
}
