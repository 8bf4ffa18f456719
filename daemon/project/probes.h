/* probes.h: what opening a project asked of the disk, so that it can be asked again.
 *
 * While every probe gives the same answer, opening the project again would give the same project.
 * So whatever a project depends on is looked at through these, before it is read. Each takes NULL
 * for `probes`, and then only looks.
 */
#ifndef PROJECT_PROBES_H
#define PROJECT_PROBES_H

#include "base/buf.h"
#include "os/folder.h"

enum probe_scope {
    PROBES_OF_SETTINGS, /* those that decide which tsuyu.json applies, and what it says */
    PROBES_OF_REST,
};

/* { 0 } is empty. */
struct probes {
    struct arena arena;
    VEC(struct probe) list;
    enum probe_scope scope; /* of the next ones */
    bool is_incomplete;     /* the project also depends on something that they cannot show */
};

enum os_kind probe_kind(struct probes *probes, const char *path);
bool probe_name(struct probes *probes, const char *path); /* whether anything has that name */
os_entry_vec probe_folder(struct probes *probes, struct arena *arena, const char *folder);

/* A file's stamp, which is zero if there is no such file. */
struct os_stamp probe_content(struct probes *probes, const char *path);

/* For a file that has been read under this stamp. */
void probes_add(struct probes *probes, const char *path, const struct os_stamp *stamp);

void probes_enter(struct probes *probes, enum probe_scope scope);

/* One system call for each probe in the scope that no other implies. One thread at a time. */
bool probes_hold_in(struct probes *probes, enum probe_scope scope);
bool probes_hold(struct probes *probes); /* in every scope */

void probes_free(struct probes *probes); /* leaves it empty and usable */

/* For a record that outlasts the process: the size and times, a tab, and the path. */
void put_stamp_line(struct buf *record, const char *path, struct os_stamp stamp);

#endif
