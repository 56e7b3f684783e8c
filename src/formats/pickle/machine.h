/* The pickle stack machine. Opcodes are named as in Python's pickletools. */
#pragma once

#include "formats/pickle/pickle.h"

// clang-format off
enum : u8 {
  MARK = '(', STOP = '.', POP = '0', POP_MARK = '1', DUP = '2', INT = 'I', BININT = 'J',
  BININT1 = 'K', BININT2 = 'M', NONE = 'N', REDUCE = 'R', BINSTRING = 'T', SHORT_BINSTRING = 'U',
  BINUNICODE = 'X', APPEND = 'a', BUILD = 'b', GLOBAL = 'c', EMPTY_DICT = '}', APPENDS = 'e',
  BINGET = 'h', LONG_BINGET = 'j', EMPTY_LIST = ']', OBJ = 'o', BINPUT = 'q', LONG_BINPUT = 'r',
  SETITEM = 's', TUPLE = 't', EMPTY_TUPLE = ')', SETITEMS = 'u', BINFLOAT = 'G', BINBYTES = 'B',
  SHORT_BINBYTES = 'C', FLOAT = 'F', LONG = 'L', STRING = 'S', UNICODE = 'V', DICT = 'd',
  LIST = 'l', GET = 'g', PUT = 'p', INST = 'i', PERSID = 'P', BINPERSID = 'Q',
  PROTO = 0x80, NEWOBJ, TUPLE1 = 0x85, TUPLE2, TUPLE3, NEWTRUE, NEWFALSE, LONG1, LONG4,
  SHORT_BINUNICODE, BINUNICODE8, BINBYTES8, EMPTY_SET, ADDITEMS, FROZENSET, NEWOBJ_EX, STACK_GLOBAL,
  MEMOIZE, FRAME, BYTEARRAY8, NEXT_BUFFER,
};
// clang-format on

typedef struct Machine {
  Bytes input;
  size_t position;
  bool ran_out;
  Budget *budget;
  Value stack, memo; /* lists; a mark on the stack is nullptr */
  /* If not nullptr, it runs each opcode in place of execute_opcode(), which knows only those of
   * np.save. */
  void (*execute)(struct Machine *m, u8 opcode);
} Machine;

/* Runs one pickle from `position` on, with a stack and a memo of its own. Returns nullptr if the
 * input ends first. */
Value *run_pickle(Machine *m);
void execute_opcode(Machine *m, u8 opcode);

/* Past the end of the input these give nothing, and the run stops after the current opcode. */
Bytes next_input(Machine *m, u64 size);
u64 next_operand(Machine *m, size_t width);
Text next_input_line(Machine *m);

Value *push(Machine *m, ValueKind kind);
/* From little-endian two's complement. */
void push_integer(Machine *m, Bytes bytes);
void push_container(Machine *m, ValueKind kind, Bytes items);
void push_call(Machine *m, Value *callable, Value *args, Value *kwargs);
Value *top(const Machine *m);
Value *pop(Machine *m);
/* Both return the popped pointers, which the next push overwrites. */
Bytes pop_items(Machine *m, size_t count);
Bytes pop_to_mark(Machine *m);
void memo_put(Machine *m, u64 index);
void memo_get(Machine *m, u64 index);

/* Runs an opcode that only protocols 0 and 1 have. Returns false for any other. */
[[nodiscard]] bool execute_old_opcode(Machine *m, u8 opcode);
