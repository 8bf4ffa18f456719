/* config.h: tsuyu.json. configs/tsuyu.schema.json describes the same keys for editors. */
#ifndef PROJECT_CONFIG_H
#define PROJECT_CONFIG_H

#include "project/project.h"

/* Reads project->config, and fills what it says into *project. A failure names the file. */
enum status config_read(struct arena *arena, struct probes *probes, struct project *project,
                        struct error *err);

#endif
