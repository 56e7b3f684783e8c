/* The opcodes that only protocols 0 and 1 have. Most take a line of text. */
#include "formats/pickle/machine.h"

#include <stdlib.h>

/* Python's own limit, since reading a decimal takes quadratic time. */
constexpr int MAX_DIGITS = 4300;

static void push_long(Machine *m, Text line) {
  bool negative = skip_prefix(&line, "-");
  if (line.size && line.data[line.size - 1] == 'L') line.size--;
  if (!line.size) malformed_pickle("an integer is not a number");
  if (line.size > MAX_DIGITS)
    fail(ERROR_LIMIT, "the pickle has an integer of over %llu digits", (u64)MAX_DIGITS);
  size_t size = line.size / 2 + 2;
  spend_values(m->budget, size * line.size / 1024);
  u8 *bytes = scratch_zeroed(size);
  for (size_t i = 0; i < line.size; i++) {
    if (!is_digit(line.data[i])) malformed_pickle("an integer is not a number");
    int carry = negative ? '0' - line.data[i] : line.data[i] - '0';
    for (size_t at = 0; at < size; at++, carry >>= 8) {
      carry += 10 * bytes[at];
      bytes[at] = (u8)carry;
    }
  }
  while (size > 1 && bytes[size - 1] == (bytes[size - 2] & 0x80 ? 0xFF : 0)) size--;
  push_integer(m, (Bytes){bytes, size});
}

static void push_float(Machine *m, Text line) {
  char *text = memcpy(scratch_zeroed(line.size + 1ULL), line.data, line.size), *end;
  push(m, VALUE_FLOAT)->number = strtod(text, &end);
  if (!line.size || end != text + line.size) malformed_pickle("a float is not a number");
}

static u32 next_hexadecimal(Text *text, size_t digits) {
  if (text->size < digits) malformed_pickle("a string has a bad escape");
  u32 value = 0;
  for (; digits > 0; digits--, *text = bytes_from(*text, 1)) {
    u8 digit = *text->data, letter = digit | 0x20;
    if (!is_digit(digit) && (letter < 'a' || letter > 'f'))
      malformed_pickle("a string has a bad escape");
    value = value << 4 | (is_digit(digit) ? digit - '0' : letter - 'a' + 10);
  }
  return value;
}

static u8 next_byte(Text *text) {
  *text = bytes_from(*text, 1);
  return text->data[-1];
}

/* What repr() gives in Python 2. */
static Bytes unquote(Text line) {
  if (line.size < 2 || *line.data != line.data[line.size - 1] ||
      (*line.data != '\'' && *line.data != '"'))
    malformed_pickle("a string is not in quotes");
  Text rest = {line.data + 1, line.size - 2};
  Buffer bytes = buffer_for(rest.size);
  while (rest.size) {
    u8 byte = next_byte(&rest);
    if (byte == '\\') {
      switch (byte = rest.size ? next_byte(&rest) : 0) {
        case 'x': byte = next_hexadecimal(&rest, 2); break;
        case 'n': byte = '\n'; break;
        case 'r': byte = '\r'; break;
        case 't': byte = '\t'; break;
        case '\\':
        case '\'':
        case '"': break;
        default: malformed_pickle("a string has a bad escape");
      }
    }
    append_byte(&bytes, byte);
  }
  return contents(&bytes);
}

/* The raw-unicode-escape codec: Latin-1, with \u and \U for the rest. */
static Text unescape(Text line) {
  Buffer text = buffer_for(line.size);
  while (line.size) {
    u32 code;
    if (skip_prefix(&line, "\\u"))
      code = next_hexadecimal(&line, 4);
    else if (skip_prefix(&line, "\\U"))
      code = next_hexadecimal(&line, 8);
    else
      code = next_byte(&line);
    if (code > MAX_CODE_POINT) malformed_pickle("a string has a bad escape");
    append_code_point(&text, code);
  }
  return contents(&text);
}

static u64 memo_index(Text line) {
  u64 index;
  if (!next_decimal(&line, &index) || line.size) malformed_pickle("a memo index is not a number");
  return index;
}

static void execute_line(Machine *m, u8 opcode, Text line) {
  switch (opcode) {
    case INT:
    case LONG:
      if (opcode == INT && find_word(line, "00\0"
                                           "01\0") >= 0)
        push(m, VALUE_BOOL)->number = line.data[1] == '1';
      else
        push_long(m, line);
      break;
    case FLOAT: push_float(m, line); break;
    case STRING: push(m, VALUE_PY2_STRING)->bytes = unquote(line); break;
    case UNICODE: push(m, VALUE_STRING)->bytes = unescape(line); break;
    case GET: memo_get(m, memo_index(line)); break;
    default: memo_put(m, memo_index(line));
  }
}

bool execute_old_opcode(Machine *m, u8 opcode) {
  switch (opcode) {
    case INT:
    case LONG:
    case FLOAT:
    case STRING:
    case UNICODE:
    case GET:
    case PUT: {
      Text line = next_input_line(m);
      if (!m->ran_out) execute_line(m, opcode, line);
      return true;
    }
    case LIST: push_container(m, VALUE_LIST, pop_to_mark(m)); return true;
    case DICT:
      push_container(m, VALUE_DICT, pop_to_mark(m));
      if (item_count(top(m)) % 2) malformed_pickle("a key has no value");
      return true;
    case INST: {
      push_container(m, VALUE_TUPLE, pop_to_mark(m));
      Value *args = pop(m);
      execute_opcode(m, GLOBAL);
      push_call(m, pop(m), args, nullptr);
      return true;
    }
    case POP:
      /* Protocol 0 has no POP_MARK, and pops a mark like a value. */
      if (!item_count(&m->stack)) return false;
      m->stack.items.size -= sizeof(Value *);
      return true;
    default: return false;
  }
}
