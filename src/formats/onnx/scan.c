/* Walks an ONNX file, and writes an outline of the fields that lead to tensors. */
#include "formats/onnx/onnx.h"

#define AS_FIELD_INFO(id, message, number, keep, type) {message, number, KEEP_##keep, type},
const FieldInfo FIELD_INFO[FIELD_END] = {ONNX_FIELDS(AS_FIELD_INFO)};

constexpr int VALUES_IN_A_TENSOR = 32;
constexpr int VALUES_IN_A_PROPERTY = 8;

/* FIELD_END for a field that is of no use. As in protobuf, so is one of the wrong wire type. */
static FieldId find_field(Message message, const FieldHead *head) {
  for (FieldId id = 0; id < FIELD_END; id++) {
    const FieldInfo *info = &FIELD_INFO[id];
    if (info->message != message || info->number != head->number) continue;
    bool is_entry = info->keep != KEEP_MESSAGE && head->wire == info->type;
    return is_entry || head->wire == WIRE_LENGTH ? id : FIELD_END;
  }
  return FIELD_END;
}

/* The occurrences of one field in a row, which share one place in the outline. */
typedef struct {
  FieldId id;
  Place place;
} Run;

static void end_run(Scan *scan, Run *run) {
  const Place *place = &run->place;
  if (!place->occurrences) return;
  append_byte(&scan->outline, run->id);
  u64 numbers[] = {place->start, place->end, place->last_body, place->occurrences, place->entries};
  for (size_t i = 0; i < COUNT_OF(numbers); i++) append_varint(&scan->outline, numbers[i]);
  run->place = (Place){0};
}

/* An attribute has no dimensions, so its packed varints must be counted. */
static bool needs_body(FieldId id) {
  return FIELD_INFO[id].keep == KEEP_TEXT || FIELD_INFO[id].keep == KEEP_NUMBER ||
         id == ATTRIBUTE_INTS;
}

static u64 count_entries(FieldId id, const FieldHead *head, Bytes body) {
  Wire wire = FIELD_INFO[id].type;
  if (head->wire == wire) return 1;
  u32 entry_size = fixed_size(wire);
  if (entry_size) {
    if (head->size % entry_size) bad_protobuf("packed floats end within a number");
    return head->size / entry_size;
  }
  if (!needs_body(id)) return head->size;
  u64 count = 0;
  for (size_t i = 0; i < body.size; i++) count += body.data[i] < 0x80;
  return count;
}

static void keep_number(Scan *scan, FieldId id, u64 number) {
  append_byte(&scan->outline, id);
  append_varint(&scan->outline, number);
  scan->values++;
}

static void keep_field(Scan *scan, FieldId id, const FieldHead *head, Bytes body) {
  if (FIELD_INFO[id].keep == KEEP_TEXT) {
    append_byte(&scan->outline, id);
    append_varint(&scan->outline, body.size);
    append(&scan->outline, body);
    if (id == NODE_OPERATOR && text_is(body, "Constant")) scan->values += VALUES_IN_A_TENSOR;
  } else if (head->wire == WIRE_VARINT) {
    keep_number(scan, id, head->varint);
  } else {
    for (u64 number; read_varint(&body, &number);) keep_number(scan, id, number);
    if (body.size) bad_protobuf("packed integers end within a number");
  }
}

static void enter_message(Scan *scan, FieldId id, u64 end) {
  check_limit("the model's nesting", scan->depth, scan->max_depth, "depth");
  scan->frames[scan->depth++] = (Frame){end, FIELD_INFO[id].type};
  append_byte(&scan->outline, id);
  if (id == GRAPH_TENSOR || id == GRAPH_SPARSE) scan->values += VALUES_IN_A_TENSOR;
  if (id == MODEL_PROPERTY) scan->values += VALUES_IN_A_PROPERTY;
}

[[noreturn]] static void overrun(const Scan *scan) {
  if (scan->depth > 1) bad_protobuf("a field reaches past the end of its message");
  fail(ERROR_TRUNCATED, "truncated: the field at byte %llu reaches past the file's end, at %llu",
       scan->position, scan->frames[0].end);
}

/* `bytes` start at the scan's position. Returns false if they are too few for the field there. */
static bool scan_field(Scan *scan, Run *run, Bytes bytes) {
  Frame frame = scan->frames[scan->depth - 1];
  u64 room = frame.end - scan->position;
  bytes.size = MIN(bytes.size, room);
  Bytes rest = bytes;
  FieldHead head;
  if (!read_field_head(&rest, &head)) {
    if (bytes.size == room) overrun(scan);
    scan->needed = bytes.size + 1;
    return false;
  }
  u64 body_start = scan->position + (bytes.size - rest.size);
  if (head.size > frame.end - body_start) overrun(scan);
  u64 end = body_start + head.size;
  FieldId id = find_field(frame.message, &head);
  if (id != FIELD_END && needs_body(id) && head.size > rest.size) {
    scan->needed = end - scan->position;
    return false;
  }

  Bytes body = {rest.data, MIN(head.size, rest.size)};
  if (id != FIELD_END && id != run->id) end_run(scan, run);
  if (id == FIELD_END) {
    /* It is skipped. */
  } else if (FIELD_INFO[id].keep == KEEP_MESSAGE) {
    enter_message(scan, id, end);
    end = body_start;
  } else if (FIELD_INFO[id].keep == KEEP_PLACE) {
    u64 entries = count_entries(id, &head, body);
    run->id = id;
    if (entries) join_places(&run->place, (Place){scan->position, end, body_start, 1, entries});
  } else {
    keep_field(scan, id, &head, body);
  }
  scan->longest_field = MAX(scan->longest_field, end - body_start);
  scan->position = end;
  return true;
}

void scan_window(Scan *scan, Bytes window) {
  u64 start = scan->position;
  Run run = {.id = FIELD_END};
  while (scan->depth) {
    if (scan->position == scan->frames[scan->depth - 1].end) {
      end_run(scan, &run);
      append_byte(&scan->outline, FIELD_END);
      scan->depth--;
    } else if (!scan_field(scan, &run,
                           bytes_from(window, MIN(scan->position - start, window.size)))) {
      break;
    }
  }
  end_run(scan, &run);
}
