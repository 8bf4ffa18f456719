#include "client/cli/table.h"

enum { GAP = 2, WIDEST_COLUMN = 72 };

static void print_row(const struct row *row, const size_t *widths, size_t indent)
{
    size_t start = indent, at = 0;
    for (size_t column = 0; column < TABLE_COLUMN_LIMIT; column++) {
        const struct cell *cell = &row->cells[column];
        if (cell->text.len) {
            if (at && at + GAP > start) {
                putchar('\n');
                at = 0;
            }
            printf("%*s", (int)(start - at), "");
            print_ink(stdout, cell->ink, cell->text);
            at = start + text_columns(cell->text);
        }
        start += widths[column] ? widths[column] + GAP : 0;
    }
    putchar('\n');
}

void table_print(const table *rows, size_t indent)
{
    size_t widths[TABLE_COLUMN_LIMIT] = { 0 };
    for (size_t i = 0; i < rows->count; i++) {
        for (size_t column = 0; column < TABLE_COLUMN_LIMIT; column++) {
            size_t width = text_columns(rows->items[i].cells[column].text);
            widths[column] = MAX(widths[column], width <= WIDEST_COLUMN ? width : GAP);
        }
    }
    for (size_t i = 0; i < rows->count; i++)
        print_row(&rows->items[i], widths, indent);
}
