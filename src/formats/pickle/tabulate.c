/* Makes arrays of Python's numbers, strings and regular lists, with the dtypes that NumPy gives. */
#include "formats/pickle/tensor.h"
#include "kernels/convert.h"

/* Strings are padded to the longest, unless that makes them over this many times as large. */
constexpr int MAX_PADDING_RATIO = 32;

/* One value, as an item of its own dtype. */
typedef struct {
  Dtype dtype;
  const u8 *item; /* nullptr for a Python string */
  union {
    i64 integer;
    double parts[2];
  };
} Cell;

typedef struct {
  Budget *budget;
  Shape shape;
  Dtype dtype;
  u64 count, unpadded_size;
  bool has_wide_integer; /* one that float64 would round */
  u8 *next;              /* nullptr while the dtype is being chosen */
} Table;

/* Stores the code points at `to`, unless that is nullptr, and returns how many there are. */
static size_t spell_out(const Value *string, u8 *to) {
  size_t length = 0;
  for (Text rest = string_text(string); rest.size; length++) {
    u32 code = next_code_point(&rest);
    if (code == BAD_CODE_POINT) malformed_pickle("a string is not valid UTF-8");
    if (to) memcpy(to + 4 * length, &code, 4);
  }
  return length;
}

static bool read_cell(Budget *budget, Value *value, Cell *cell) {
  Type type = TYPE_INT64;
  cell->item = (const u8 *)cell->parts;
  if (read_integer(value, &cell->integer)) {
    /* An int64. */
  } else if (value->kind == VALUE_BIG_INTEGER && value->bytes.size == 9 && !value->bytes.data[8]) {
    type = TYPE_UINT64, cell->item = value->bytes.data;
  } else if (value->kind == VALUE_BOOL) {
    type = TYPE_BOOL, cell->integer = value->number != 0;
  } else if (value->kind == VALUE_FLOAT) {
    type = TYPE_FLOAT64, cell->parts[0] = value->number;
  } else if (value->kind == VALUE_COMPLEX) {
    type = TYPE_COMPLEX128;
    cell->parts[0] = items_of(value)[0]->number, cell->parts[1] = items_of(value)[1]->number;
  } else if (is_string(value)) {
    spend_text(budget, value->bytes.size);
    if (value->bytes.size > MAX_ITEM_SIZE / 4) return false;
    cell->dtype = simple_dtype(TYPE_UNICODE), cell->item = nullptr;
    cell->dtype.item_size = 4 * MAX(spell_out(value, nullptr), 1);
    return true;
  } else {
    const Tensor *tensor = tensor_of(budget, value);
    if (!tensor || !tensor->numpy || !tensor->numpy->is_scalar) return false;
    cell->dtype = tensor->layout.dtype, cell->item = tensor->numpy->data.data;
    return !cell->dtype.big_endian && cell->dtype.type != TYPE_RECORD;
  }
  cell->dtype = simple_dtype(type);
  return true;
}

static bool is_number(const Dtype *dtype) {
  return kind_of(dtype) >= KIND_INTEGER && kind_of(dtype) <= KIND_COMPLEX;
}

/* Widens `all` to hold `one` too, if they are of one kind. */
static bool promote(Dtype *all, const Dtype *one) {
  if (all->type == one->type) {
    all->item_size = MAX(all->item_size, one->item_size);
    return all->unit == one->unit && all->multiple == one->multiple;
  }
  if (!is_number(all) || !is_number(one)) return false;
  Kind kind = MAX(kind_of(all), kind_of(one));
  Type integer = all->type == TYPE_UINT64 || one->type == TYPE_UINT64 ? TYPE_UINT64 : TYPE_INT64;
  *all = simple_dtype(kind == KIND_COMPLEX ? TYPE_COMPLEX128
                      : kind == KIND_FLOAT ? TYPE_FLOAT64
                                           : integer);
  return true;
}

static bool is_wide_integer(const Cell *cell) {
  if (!cell->item || (cell->dtype.type != TYPE_INT64 && cell->dtype.type != TYPE_UINT64))
    return false;
  u64 magnitude = load_u64(cell->item);
  if (cell->dtype.type == TYPE_INT64 && (i64)magnitude < 0) magnitude = -magnitude;
  return magnitude && magnitude >> __builtin_ctzll(magnitude) > MAX_SAFE_INTEGER;
}

static bool add_cell(Table *table, Value *value) {
  Cell cell;
  if (!read_cell(table->budget, value, &cell)) return false;
  if (!table->next) {
    if (!table->count++) table->dtype = cell.dtype;
    table->unpadded_size += cell.dtype.item_size;
    table->has_wide_integer |= is_wide_integer(&cell);
    return promote(&table->dtype, &cell.dtype) &&
           (!table->has_wide_integer || kind_of(&table->dtype) == KIND_INTEGER);
  }
  u8 *to = table->next;
  table->next += table->dtype.item_size;
  if (!cell.item)
    spell_out(value, to);
  else if (cell.dtype.type == table->dtype.type)
    memcpy(to, cell.item, cell.dtype.item_size);
  else
    return convert_items(
        &(Conversion){plain_form(cell.dtype.type), plain_form(table->dtype.type), false}, to,
        cell.item, 1);
  return true;
}

static bool add_cells(Table *table, Value *value, u32 axis) {
  if (axis == table->shape.rank) return add_cell(table, value);
  if (!is_list_or_tuple(value) || item_count(value) != table->shape.dims[axis]) return false;
  for (size_t i = 0; i < item_count(value); i++) {
    /* Shared lists can describe any number of cells. */
    if (!table->next && i % 4 == 0) spend_values(table->budget, 1);
    if (!add_cells(table, items_of(value)[i], axis + 1)) return false;
  }
  return true;
}

/* Stores the cells of a table whose dtype has been chosen. `shape` is that of the result. */
static Tensor *fill_table(Table *table, Value *value, Shape shape) {
  u64 size = shape_bytes(shape, table->dtype.item_size);
  spend_values(table->budget, size / VALUE_COST);
  const u8 *items = table->next = scratch_zeroed(size);
  if (!add_cells(table, value, 0)) return nullptr;
  return stored_tensor(table->budget, (Layout){.dtype = table->dtype, .shape = shape},
                       held_storage((Bytes){items, size}));
}

/* The shape that nested lists have if they are regular. Returns false if it is over MAX_RANK. */
static bool infer_shape(Budget *budget, const Value *value, Shape *shape) {
  u64 dims[MAX_RANK];
  u32 rank = 0;
  for (const Value *first = value; is_list_or_tuple(first); first = items_of(first)[0]) {
    if (rank == MAX_RANK) return false;
    dims[rank++] = item_count(first);
    if (!item_count(first)) break;
  }
  spend_values(budget, rank);
  *shape = new_shape(rank);
  memcpy(shape->dims, dims, rank * sizeof(u64));
  return true;
}

/* Chooses the shape and the dtype. Returns false if the value is not to be an array. */
static bool plan_table(Budget *budget, Value *value, Table *table) {
  Shape shape;
  if (!infer_shape(budget, value, &shape)) return false;
  *table = (Table){.budget = budget, .shape = shape, .dtype = simple_dtype(TYPE_FLOAT64)};
  return add_cells(table, value, 0) &&
         table->count * table->dtype.item_size <= MAX_PADDING_RATIO * table->unpadded_size;
}

bool is_regular(Budget *budget, Value *value) { return plan_table(budget, value, &(Table){}); }

Tensor *tabulate(Budget *budget, Value *value) {
  Table table;
  return plan_table(budget, value, &table) ? fill_table(&table, value, table.shape) : nullptr;
}

Tensor *read_stdlib_list(Budget *budget, const Value *code, Value *list) {
  /* A C long has 4 or 8 bytes, and the pickle does not say which. */
  static const char CODES[] = "b\0B\0h\0H\0i\0I\0l\0L\0q\0Q\0f\0d\0u\0w\0c\0";
  static const char DTYPES[] = "i1\0u1\0i2\0u2\0i4\0u4\0i8\0u8\0i8\0u8\0f4\0f8\0U1\0U1\0U1\0";
  int index = is_string(code) ? find_word(code->bytes, CODES) : -1;
  if (index < 0 || list->kind != VALUE_LIST) return nullptr;
  Layout layout = {.dtype = parse_type_string(text_of(word_at(DTYPES, index))),
                   .shape = new_shape(1)};
  layout.shape.dims[0] = item_count(list);
  Table table = {.budget = budget, .shape = layout.shape, .dtype = layout.dtype};
  spend_values(budget, item_count(list) / 4);
  for (size_t i = 0; i < item_count(list); i++) {
    Cell cell;
    if (!read_cell(budget, items_of(list)[i], &cell)) return nullptr;
    bool fits = is_number(&layout.dtype)
                    ? is_number(&cell.dtype) && kind_of(&cell.dtype) <= kind_of(&layout.dtype)
                    : !cell.item && cell.dtype.item_size == 4;
    if (!fits) return nullptr;
  }
  u64 size = shape_bytes(layout.shape, layout.dtype.item_size);
  const u8 *items = table.next = scratch_zeroed(size);
  if (!add_cells(&table, list, 0)) return nullptr;
  return stored_tensor(budget, layout, held_storage((Bytes){items, size}));
}

Tensor *tabulate_objects(Budget *budget, const PickledArray *array) {
  Value list = *array->objects;
  Table table = {.budget = budget,
                 .shape = {1, &(u64){item_count(&list)}},
                 .dtype = simple_dtype(TYPE_FLOAT64)};
  return add_cells(&table, &list, 0) ? fill_table(&table, &list, array->layout.shape) : nullptr;
}
