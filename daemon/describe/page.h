/* page.h: a description as blocks of rows, which is then written for a terminal or as Markdown. */
#ifndef DESCRIBE_PAGE_H
#define DESCRIBE_PAGE_H

#include "base/vec.h"
#include "describe/ink.h"

enum page_format { PAGE_TEXT, PAGE_ANSI, PAGE_MARKDOWN };

extern const char *const page_format_names[PAGE_MARKDOWN + 1];

enum { PAGE_CELL_LIMIT = 4 };

struct page_cell {
    enum ink ink;
    struct str text;
    bool is_code;
};

struct page_row {
    struct page_cell cells[PAGE_CELL_LIMIT];
};

enum block_kind {
    BLOCK_LINES,       /* each row is a line, its cells side by side */
    BLOCK_PROSE,       /* the same, but a terminal breaks it between words */
    BLOCK_HEADING,     /* the same, after an empty line */
    BLOCK_DECLARATION, /* the same, but Markdown fences it as C# */
    BLOCK_TABLE,       /* its cells stand in columns */
    BLOCK_STEPS, /* a table whose rows are a verb, and a name, a type and a note; or one text */
};

struct block {
    enum block_kind kind;
    size_t indent;
    VEC(struct page_row) rows;
};

/* Start one as { arena }. It borrows its texts. */
struct page {
    struct arena *arena;
    VEC(struct block) blocks;
};

/* Rows go to the newest block. One without rows is not written. */
void page_begin(struct page *page, enum block_kind kind, size_t indent);
void page_add(struct page *page, struct page_row row);

/* A block of one cell; nothing if the text is empty. */
void page_line(struct page *page, enum block_kind kind, size_t indent, struct page_cell cell);

/* Text ends in a line break, and Markdown does not. */
void page_write(const struct page *page, enum page_format format, struct buf *out);

#endif
