/* pe.h: the Portable Executable file around a .NET assembly (ECMA-335 II.25). */
#ifndef DISCOVER_PE_H
#define DISCOVER_PE_H

#include "base/error.h"
#include "discover/cursor.h"

/* Borrows the file's bytes. */
struct pe_file {
    struct str bytes;
    struct str sections; /* their headers */
    struct str metadata; /* empty in a native library */
};

enum status pe_open(struct str bytes, struct pe_file *pe, struct error *err);

/* From a relative virtual address to the end of its section; failed if no section has it. */
struct cursor pe_cursor(const struct pe_file *pe, uint32_t address);

#endif
