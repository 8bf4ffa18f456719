/* mocks.h: externs written in Python, reached through the Python plugin's ordinary methods. */
#ifndef NYASH_MOCKS_H
#define NYASH_MOCKS_H

#include "vm/callee.h"
#include "vm/nyash/library.h"

struct mocks;

/* Runs the files. With no `python`, it loads the plugin that was built or installed with this
 * program. Close *out if it is set, even after a failure. */
enum status mocks_open(struct machine *m, struct library *python, str_vec paths, struct mocks **out,
                       struct error *err);
void mocks_close(struct mocks *mocks);

bool mocks_have(const struct mocks *mocks, str_vec names); /* a class with any of the names */

/* As plugins_bind. */
bool mocks_bind(struct mocks *mocks, struct callee *callee);

#endif
