/* table.h: rows of cells, printed to standard output in aligned columns. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "base/vec.h"
#include "client/cli/terminal.h"

enum { TABLE_COLUMN_LIMIT = 5 };

struct cell {
    enum ink ink;
    struct str text;
};

struct row {
    struct cell cells[TABLE_COLUMN_LIMIT];
};

typedef VEC(struct row) table;

/* A column whose cells are all empty takes no room. A cell far wider than the others of its column
 * does not widen it: the rest of its row goes on the next line. */
void table_print(const table *rows, size_t indent);

#endif
