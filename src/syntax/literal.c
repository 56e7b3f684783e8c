/* One recursive-descent parser for Python literals and JSON. */
#include "syntax/literal.h"

#include "base/message.h"

typedef struct {
  const u8 *start, *at, *end;
  bool python;
  u32 depth, max_depth;
  u64 values, max_values, cost;
} Parser;

constexpr int END = -1;

ALWAYS_INLINE int peek(const Parser *p) { return p->at < p->end ? *p->at : END; }

static bool accept(Parser *p, int c) {
  if (peek(p) != c) return false;
  p->at++;
  return true;
}

[[noreturn]] static void expected(const Parser *p, const char *what) {
  fail(ERROR_FORMAT, "the header is malformed at byte %llu: expected %s, found %s",
       (u64)(p->at - p->start), what,
       p->at < p->end ? quoted((Text){p->at, MIN(p->end - p->at, 20)}) : "its end");
}

/* Returns the next character that matters. Some writers pad headers with NULs. */
static int skip_space(Parser *p) {
  for (;; p->at++) {
    int c = peek(p);
    if (c == '\\' && p->python && p->end - p->at > 1 && p->at[1] == '\n') continue;
    if (c > '#') return c;
    if (c == '#' && p->python) {
      while (p->at + 1 < p->end && p->at[1] != '\n' && p->at[1] != '\r') p->at++;
    } else if (c != ' ' && c != '\t' && c != '\n' && c != '\r' &&
               !(p->python && (c == '\f' || !c))) {
      return c;
    }
  }
}

static u32 digit_value(int c) {
  if (is_digit(c)) return c - '0';
  c |= 0x20;
  return c >= 'a' && c <= 'f' ? c - 'a' + 10 : 16;
}

static u32 parse_hex(Parser *p, int digits) {
  u32 code = 0;
  for (; digits > 0; digits--, p->at++) {
    if (digit_value(peek(p)) == 16) expected(p, "a hexadecimal digit");
    code = code * 16 + digit_value(peek(p));
  }
  return code;
}

static u32 parse_json_code_point(Parser *p) {
  u32 code = parse_hex(p, 4);
  if (!is_surrogate(code)) return code;
  u16 pair[2] = {code, accept(p, '\\') && accept(p, 'u') ? parse_hex(p, 4) : 0};
  const u16 *from = pair;
  code = decode_utf16(&from, pair + 2);
  if (is_surrogate(code)) expected(p, "a surrogate pair");
  return code;
}

/* Parses what follows a backslash. */
static void parse_escape(Parser *p, Buffer *out) {
  const char *pairs = p->python ? "\\\\\"\"b\bf\fn\nr\rt\t''a\av\v" : "\\\\\"\"b\bf\fn\nr\rt\t//";
  for (; *pairs; pairs += 2) {
    if (!accept(p, pairs[0])) continue;
    append_byte(out, pairs[1]);
    return;
  }
  u32 code = 0;
  if (accept(p, 'u')) {
    code = p->python ? parse_hex(p, 4) : parse_json_code_point(p);
  } else if (!p->python || peek(p) == 'N') {
    expected(p, "a known escape");
  } else if (accept(p, 'x')) {
    code = parse_hex(p, 2);
  } else if (accept(p, 'U')) {
    code = parse_hex(p, 8);
    if (code > MAX_CODE_POINT) expected(p, "a Unicode code point");
  } else if (digit_value(peek(p)) < 8) {
    for (int i = 0; i < 3 && digit_value(peek(p)) < 8; i++) code = code * 8 + (*p->at++ - '0');
  } else if (accept(p, '\n')) {
    return;
  } else {
    code = '\\';
  }
  append_code_point(out, code);
}

static Text parse_quoted(Parser *p, bool raw) {
  int quote = *p->at++;
  const u8 *run = p->at;
  Buffer unescaped = {};
  for (int c; (c = peek(p)) != quote;) {
    if (c < ' ' && (!p->python || c == END || c == '\n' || c == '\r'))
      expected(p, "a closing quote");
    p->at++;
    if (c != '\\') continue;
    if (raw) {
      p->at += p->at < p->end;
      continue;
    }
    append(&unescaped, (Text){run, p->at - 1 - run});
    parse_escape(p, &unescaped);
    run = p->at;
  }
  Text rest = {run, p->at++ - run};
  if (!unescaped.data) return rest;
  p->values += 2; /* the copy costs about as much as two nodes */
  append(&unescaped, rest);
  return contents(&unescaped);
}

static bool is_quote(const Parser *p, int c) { return c == '"' || (c == '\'' && p->python); }

static bool starts_string(const Parser *p) {
  int letter = peek(p) | 0x20;
  bool has_prefix = p->python && (letter == 'u' || letter == 'r') && p->at + 1 < p->end;
  return is_quote(p, has_prefix ? p->at[1] : peek(p));
}

static Text parse_prefixed(Parser *p) {
  bool raw = !is_quote(p, peek(p)) && (*p->at++ | 0x20) == 'r';
  return parse_quoted(p, raw);
}

/* Python joins adjacent strings. */
static Text parse_string(Parser *p) {
  Text first = parse_prefixed(p);
  Buffer joined = {};
  while (p->python && skip_space(p) != END && starts_string(p)) {
    if (!joined.data) append(&joined, first);
    append(&joined, parse_prefixed(p));
  }
  return joined.data ? contents(&joined) : first;
}

static u64 parse_digits(Parser *p, u32 base) {
  if (digit_value(peek(p)) >= base) expected(p, "a value");
  u64 value = 0;
  for (u32 digit; (digit = digit_value(peek(p))) < base;) {
    value = value > UINT64_MAX >> 5 ? UINT64_MAX : value * base + digit;
    p->at++;
    if (p->python) accept(p, '_');
  }
  return value;
}

static void parse_number(Parser *p, Literal *number) {
  number->kind = LITERAL_INTEGER;
  number->negative = accept(p, '-');
  if (p->python && (number->negative || accept(p, '+'))) skip_space(p);

  u32 base = 10;
  if (peek(p) == '0' && p->at + 1 < p->end) {
    int second = p->at[1] | 0x20;
    if (p->python) base = second == 'x' ? 16 : second == 'o' ? 8 : second == 'b' ? 2 : 10;
    /* Python 2 read 010 as eight. */
    if (is_digit(p->at[1])) expected(p, "a number with no leading zero");
    if (base != 10) p->at += 2;
  }
  number->magnitude = parse_digits(p, base);
  number->negative &= number->magnitude != 0;
  if (p->python && (accept(p, 'L') || accept(p, 'l'))) return;

  if (accept(p, '.')) {
    number->kind = LITERAL_FLOAT;
    parse_digits(p, 10);
  }
  if (accept(p, 'e') || accept(p, 'E')) {
    number->kind = LITERAL_FLOAT;
    if (!accept(p, '-')) accept(p, '+');
    parse_digits(p, 10);
  }
}

static void parse_keyword(Parser *p, Literal *literal) {
  Text word = {p->at, 0};
  while (p->at + word.size < p->end && (u8)((p->at[word.size] | 0x20) - 'a') < 26) word.size++;
  int index = find_word(word, p->python ? "False\0True\0None\0" : "false\0true\0null\0");
  if (index < 0) expected(p, "a value");
  p->at += word.size;
  literal->kind = index == 2 ? LITERAL_NONE : LITERAL_BOOL;
  literal->magnitude = index == 1;
}

static Literal *parse_value(Parser *p);

static void parse_container(Parser *p, Literal *container, LiteralKind kind, int closer) {
  check_limit("the header's nesting", ++p->depth, p->max_depth, "depth");
  p->at++;
  container->kind = kind;
  const Literal **tail = &container->first;
  bool after_comma = false;
  while (skip_space(p) != closer || (after_comma && !p->python)) {
    if (container->count && !after_comma) expected(p, "a comma or a closing bracket");
    for (int part = 0; part < (kind == LITERAL_DICT ? 2 : 1); part++) {
      if (part && !accept(p, ':')) expected(p, "a colon");
      if (kind == LITERAL_DICT && !part && !p->python && skip_space(p) != '"')
        expected(p, "a key in quotes");
      Literal *child = parse_value(p);
      *tail = child;
      tail = &child->next;
      container->count++;
      skip_space(p);
    }
    after_comma = accept(p, ',');
  }
  p->at++;
  p->depth--;
  /* Without a comma, parentheses only group. */
  if (kind == LITERAL_TUPLE && container->count == 1 && !after_comma)
    *container = *container->first;
}

static Literal *parse_value(Parser *p) {
  p->values += p->cost;
  if (p->values > p->max_values)
    check_limit("the cost of the JSON so far, in values,", p->values, p->max_values, "values");
  int c = skip_space(p);
  Literal *literal = scratch(sizeof(Literal));
  *literal = (Literal){.start = p->at - p->start};
  if (c == '{') {
    parse_container(p, literal, LITERAL_DICT, '}');
  } else if (c == '[') {
    parse_container(p, literal, LITERAL_LIST, ']');
  } else if (c == '(' && p->python) {
    parse_container(p, literal, LITERAL_TUPLE, ')');
  } else if (starts_string(p)) {
    literal->kind = LITERAL_STRING;
    literal->text = parse_string(p);
  } else if (c >= 'A') {
    parse_keyword(p, literal);
  } else {
    parse_number(p, literal);
  }
  return literal;
}

static Parser parser_for(Text text, bool python, u32 max_depth, u64 max_values) {
  return (Parser){text.data,  text.data, text.data + text.size, python, 0, max_depth, 0,
                  max_values, 0};
}

static const Literal *parse_whole(Parser p) {
  const Literal *literal = parse_value(&p);
  if (skip_space(&p) != END) expected(&p, "the end");
  return literal;
}

const Literal *parse_python(Text text, u32 max_depth) {
  return parse_whole(parser_for(text, true, max_depth, UINT64_MAX));
}

JsonLimits take_json_limits() {
  u64 depth = take_size(), values = take_size();
  return (JsonLimits){depth, values, take_size()};
}

const Literal *parse_json(Text text, JsonLimits limits, u32 cost) {
  Parser p = parser_for(text, false, limits.depth, limits.values);
  p.cost = cost;
  return parse_whole(p);
}

Text json_spelling(Text text, const Literal *value) {
  Parser p = parser_for(bytes_from(text, value->start), false, UINT32_MAX, UINT64_MAX);
  parse_value(&p);
  return (Text){p.start, p.at - p.start};
}

const Literal *dict_value(const Literal *dict, const char *key) {
  const Literal *found = nullptr;
  for (const Literal *child = dict->first; child; child = child->next->next)
    if (child->kind == LITERAL_STRING && text_is(child->text, key)) found = child->next;
  return found;
}
