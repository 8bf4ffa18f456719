/* pe.c: follows the DOS, COFF and optional headers to the CLI header and its metadata. */
#include "discover/pe.h"

enum {
    DOS_POINTER_OFFSET = 0x3c,
    PE32_PLUS_MAGIC = 0x20b,
    PE32_DIRECTORIES_OFFSET = 96,
    PE32_PLUS_DIRECTORIES_OFFSET = 112,
    DIRECTORY_BYTES = 8,
    CLI_DIRECTORY = 14,
    SECTION_HEADER_BYTES = 40,
    SECTION_LIMIT = 96, /* that of Windows' own loader */
};

struct cursor pe_cursor(const struct pe_file *pe, uint32_t address)
{
    for (size_t at = 0; at < pe->sections.len; at += SECTION_HEADER_BYTES) {
        struct cursor header = cursor_at(pe->sections, at + 12); /* past name and virtual size */
        uint32_t start = cursor_u32(&header);
        uint32_t size = cursor_u32(&header);
        struct cursor file = cursor_at(pe->bytes, cursor_u32(&header));
        if (address >= start && address - start < size) {
            struct str section = cursor_take(&file, size);
            return file.failed ? file : cursor_at(section, address - start);
        }
    }
    return (struct cursor){ .failed = true };
}

/* 0 if there is none; a native library may even lack the directory's slot. */
static uint32_t cli_header_address(struct str optional_header)
{
    struct cursor magic = { optional_header };
    size_t directories = cursor_u16(&magic) == PE32_PLUS_MAGIC ? PE32_PLUS_DIRECTORIES_OFFSET
                                                               : PE32_DIRECTORIES_OFFSET;
    struct cursor slot = cursor_at(optional_header, directories + CLI_DIRECTORY * DIRECTORY_BYTES);
    return cursor_u32(&slot);
}

enum status pe_open(struct str bytes, struct pe_file *pe, struct error *err)
{
    *pe = (struct pe_file){ .bytes = bytes };
    if (str_starts_with(bytes, STR("version https://git-lfs")))
        return error_set(err, STATUS_INVALID, "a Git LFS pointer, not a DLL; run 'git lfs pull'");
    if (!str_starts_with(bytes, STR("MZ")))
        return error_set(err, STATUS_INVALID, "not a DLL");

    struct cursor dos = cursor_at(bytes, DOS_POINTER_OFFSET);
    struct cursor coff = cursor_at(bytes, cursor_u32(&dos));
    struct str signature = cursor_take(&coff, 4);
    cursor_u16(&coff); /* machine */
    uint32_t section_count = cursor_u16(&coff);
    cursor_take(&coff, 12); /* time stamp and symbol table */
    uint32_t optional_size = cursor_u16(&coff);
    cursor_u16(&coff); /* characteristics */
    struct str optional_header = cursor_take(&coff, optional_size);
    pe->sections = cursor_take(&coff, section_count * SECTION_HEADER_BYTES);
    if (coff.failed || !str_eq(signature, STR("PE\0\0")) || section_count > SECTION_LIMIT)
        return error_set(err, STATUS_INVALID, "damaged: bad PE header");

    uint32_t cli_address = cli_header_address(optional_header);
    if (!cli_address)
        return STATUS_OK;
    struct cursor cli = pe_cursor(pe, cli_address);
    cursor_take(&cli, 8); /* size and runtime version */
    struct cursor root = pe_cursor(pe, cursor_u32(&cli));
    pe->metadata = cursor_take(&root, cursor_u32(&cli));
    if (cli.failed || !pe->metadata.len)
        return error_set(err, STATUS_INVALID, "damaged or cut short: no metadata");
    return STATUS_OK;
}
