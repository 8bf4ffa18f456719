/* config.h: tsuyu.json. configs/tsuyu.schema.json describes the same keys for editors. */
#ifndef CATALOG_CONFIG_H
#define CATALOG_CONFIG_H

#include "catalog/project.h"

/* Reads project->config, and fills what it says into *project. A failure names the file. */
enum status config_read(struct arena *arena, struct project *project, struct error *err);

#endif
