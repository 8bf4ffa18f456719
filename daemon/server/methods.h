/* methods.h: the dispatch table. Each area defines its part beside its handlers. */
#ifndef SERVER_METHODS_H
#define SERVER_METHODS_H

#include "server/request.h"

extern const struct method_table udon_methods;    /* udon/... */
extern const struct method_table catalog_methods; /* catalog/status, subscribe, pin, release */
extern const struct method_table export_methods;  /* catalog/export */
extern const struct method_table source_methods;  /* source/check */
extern const struct method_table daemon_methods;  /* daemon/status, daemon/stop */
extern const struct method_table lsp_methods;

extern const struct method_table *const method_tables[]; /* all of them, then NULL */

#endif
