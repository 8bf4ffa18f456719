/* lease.h: mappings that share their file's pages only for as long as nobody writes to it.
 *
 * A plain mapping follows its file: a write changes it, and after a truncation reading it kills the
 * process. Under a lease, Linux holds up whoever opens the file for writing and sends us SIGIO. The
 * handler moves a private copy to the same address, which ends the lease and lets the writer go on.
 */
#ifndef OS_UNIX_LEASE_H
#define OS_UNIX_LEASE_H

#include <stddef.h>

/* NULL if no lease is to be had: on another system, or for a file that is open for writing.
 * Otherwise the descriptor is the lease's, and is closed with it. */
void *lease_map(int file, size_t size);

/* Gives back the pages of a part of a leased mapping, which its file still has. Any other memory is
 * left alone. */
void lease_shed(const char *part, size_t size);

/* Before any mapping is unmapped, leased or not. */
void lease_forget(const void *start);

#endif
