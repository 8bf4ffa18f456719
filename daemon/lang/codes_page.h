/* codes_page.h: docs/codes.md, written from the languages' tables. */
#ifndef LANG_CODES_PAGE_H
#define LANG_CODES_PAGE_H

#include "base/arena.h"

struct str codes_page(struct arena *arena);

#endif
