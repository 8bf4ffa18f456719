/* page.c: building a page, and writing it. */
#include "describe/page.h"

#include "describe/markdown.h"

enum {
    GAP = 2,
    WIDEST_COLUMN = 72, /* a wider cell does not widen its column: the rest of its row moves down */
    PROSE_COLUMNS = 100,
};

const char *const page_format_names[] = { "text", "ansi", "markdown" };

void page_begin(struct page *page, enum block_kind kind, size_t indent)
{
    vec_push(page->arena, &page->blocks, { kind, indent });
}

void page_add(struct page *page, struct page_row row)
{
    vec_push(page->arena, &page->blocks.items[page->blocks.count - 1].rows, row);
}

void page_line(struct page *page, enum block_kind kind, size_t indent, struct page_cell cell)
{
    if (!cell.text.len)
        return;
    page_begin(page, kind, indent);
    page_add(page, (struct page_row){ { cell } });
}

/* ---- For a terminal ---- */

struct printer {
    struct buf *out;
    bool has_colour;
    size_t column;
};

static void put(struct printer *p, enum ink ink, struct str text)
{
    if (text.len)
        ink_append(p->out, p->has_colour ? ink : INK_PLAIN, text);
    p->column += text_columns(text);
}

static void end_line(struct printer *p)
{
    buf_putc(p->out, '\n');
    p->column = 0;
}

static void move_to(struct printer *p, size_t column)
{
    for (; p->column < column; p->column++)
        buf_putc(p->out, ' ');
}

static void print_prose(struct printer *p, struct page_cell cell, size_t indent)
{
    for (struct str paragraph, word; cell.text.len;) {
        bool goes_on = str_cut(cell.text, STR("\n"), &paragraph, &cell.text);
        for (bool is_first = true; paragraph.len; is_first = false) {
            str_cut(paragraph, STR(" "), &word, &paragraph);
            if (p->column > indent && p->column + 1 + text_columns(word) > PROSE_COLUMNS)
                end_line(p);
            move_to(p, MAX(indent, p->column + (!is_first && p->column)));
            put(p, cell.ink, word);
        }
        if (goes_on)
            end_line(p);
    }
}

static void print_lines(struct printer *p, const struct block *block)
{
    for (size_t i = 0; i < block->rows.count; i++) {
        move_to(p, block->indent);
        for (size_t j = 0; j < PAGE_CELL_LIMIT; j++) {
            struct page_cell cell = block->rows.items[i].cells[j];
            if (block->kind == BLOCK_PROSE)
                print_prose(p, cell, block->indent);
            else
                put(p, cell.ink, cell.text);
        }
        end_line(p);
    }
}

/* The one text of a step runs on over the columns. */
static size_t width_of(const struct block *block, const struct page_row *row, size_t column)
{
    size_t width = text_columns(row->cells[column].text);
    if (block->kind == BLOCK_STEPS && column && (column > 1 || !row->cells[2].text.len))
        return 0;
    return width <= WIDEST_COLUMN ? width : GAP;
}

static void print_table(struct printer *p, const struct block *block)
{
    size_t widths[PAGE_CELL_LIMIT] = { 0 };
    for (size_t i = 0; i < block->rows.count; i++)
        for (size_t j = 0; j < PAGE_CELL_LIMIT; j++)
            widths[j] = MAX(widths[j], width_of(block, &block->rows.items[i], j));
    for (size_t i = 0; i < block->rows.count; i++) {
        size_t start = block->indent;
        for (size_t j = 0; j < PAGE_CELL_LIMIT; j++) {
            struct page_cell cell = block->rows.items[i].cells[j];
            if (cell.text.len && p->column && p->column + GAP > start && widths[j - 1])
                end_line(p);
            if (cell.text.len)
                move_to(p, MAX(start, p->column ? p->column + GAP : 0));
            put(p, cell.ink, cell.text);
            start += widths[j] ? widths[j] + GAP : 0;
        }
        end_line(p);
    }
}

/* ---- As Markdown ---- */

static void mark_cell(struct buf *out, struct page_cell cell)
{
    if (cell.is_code) {
        markdown_code(out, cell.text);
        return;
    }
    for (struct str paragraph; cell.text.len;) {
        bool goes_on = str_cut(cell.text, STR("\n"), &paragraph, &cell.text);
        markdown_text(out, paragraph);
        buf_puts(out, goes_on ? "\n\n" : "");
    }
}

static void mark_row(struct buf *out, const struct page_row *row, const char *separator)
{
    for (size_t i = 0, written = 0; i < PAGE_CELL_LIMIT; i++) {
        if (!row->cells[i].text.len)
            continue;
        buf_puts(out, written++ ? separator : "");
        mark_cell(out, row->cells[i]);
    }
}

static void mark_steps(struct buf *out, const struct block *block)
{
    buf_puts(out, "Push, in order:");
    for (size_t i = 0; i < block->rows.count; i++) {
        const struct page_cell *cells = block->rows.items[i].cells;
        bool is_push = cells[2].text.len;
        buf_printf(out, "\n%zu. ", i + 1);
        mark_cell(out, cells[is_push]);
        buf_puts(out, ": ");
        mark_cell(out, cells[is_push + 1]);
        if (cells[3].text.len) {
            buf_puts(out, " (");
            mark_cell(out, cells[3]);
            buf_putc(out, ')');
        }
    }
}

static void mark_block(struct buf *out, const struct block *block)
{
    markdown_paragraph(out);
    if (block->kind == BLOCK_STEPS) {
        mark_steps(out, block);
        return;
    }
    for (size_t i = 0; i < block->rows.count; i++) {
        const struct page_row *row = &block->rows.items[i];
        if (block->kind == BLOCK_DECLARATION) {
            markdown_block(out, "csharp", row->cells[0].text);
        } else if (block->kind == BLOCK_TABLE) {
            buf_puts(out, i ? "\n- " : "- ");
            mark_row(out, row, ": ");
        } else {
            markdown_paragraph(out);
            mark_row(out, row, "");
        }
    }
}

void page_write(const struct page *page, enum page_format format, struct buf *out)
{
    struct printer printer = { out, format == PAGE_ANSI };
    for (size_t i = 0; i < page->blocks.count; i++) {
        const struct block *block = &page->blocks.items[i];
        if (!block->rows.count)
            continue;
        if (format != PAGE_MARKDOWN && block->kind == BLOCK_HEADING)
            end_line(&printer);
        if (format == PAGE_MARKDOWN)
            mark_block(out, block);
        else if (block->kind >= BLOCK_TABLE)
            print_table(&printer, block);
        else
            print_lines(&printer, block);
    }
}
