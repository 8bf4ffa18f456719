/* starter.h: the built-in catalog, which serves when no other is found. */
#ifndef CATALOG_STARTER_H
#define CATALOG_STARTER_H

#include "base/str.h"

/* The text of configs/starter-catalog.json. It lives as long as the process. */
struct str starter_catalog_json(void);

#endif
