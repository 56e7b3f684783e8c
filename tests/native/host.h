/* What JS is to the wasm build: it writes requests, calls entries and reads replies. */
#pragma once

#include "base/message.h"

typedef void Entry();

void begin_request();
void add_raw(Bytes bytes);
void add_number(double value);
void add_bytes(Bytes bytes);
/* Each byte becomes one UTF-16 unit. */
void add_text(Bytes latin1);

/* Returns false if the entry failed. Its reply is then the error's code and message. */
bool call(Entry *entry);
const Mailbox *reply();

/* Makes malloc fail once, after `count` more successes. Negative turns that off. */
void fail_allocation(long count);
bool allocation_failed();

/* What libFuzzer calls. */
int LLVMFuzzerTestOneInput(const u8 *data, size_t size);
