#include "server/methods.h"

const struct method_table *const method_tables[] = {
    NULL,
};
