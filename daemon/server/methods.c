#include "server/methods.h"

const struct method_table *const method_tables[] = {
    &udon_methods,
    &catalog_methods,
    &export_methods,
    &source_methods,
    &daemon_methods,
    &lsp_methods,
    NULL,
};
