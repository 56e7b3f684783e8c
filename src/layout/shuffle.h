/* A seeded random order of any number of rows, in no memory. */
#pragma once

#include "base/base.h"

/* The row at `place`. Over all the places below `length`, each row comes once. */
u64 shuffled_row(u64 place, u64 length, u64 seed);
