/* documentation.h: the XML documentation that lies beside Unity's assemblies. */
#ifndef DISCOVER_DOCUMENTATION_H
#define DISCOVER_DOCUMENTATION_H

#include "catalog/model.h"
#include "os/folder.h"

/* The file that would document an assembly; NULL if it is none of Unity's engine. */
const char *documentation_path(struct arena *arena, const char *assembly_path);

/* Gives the catalog's types, their members and their parameters the text of those files. Text is
 * only a help, so a missing file is passed over, and so is whatever follows a fault in one. */
void documentation_add(struct model *model, os_entry_vec assemblies);

#endif
