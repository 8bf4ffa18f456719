#include "server/methods.h"

const struct method_table *const method_tables[] = {
    &catalog_methods,
    &daemon_methods,
    &lsp_methods,
    NULL,
};
