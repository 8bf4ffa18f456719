/* huge_pages.c: compiling a catalog touches tens of megabytes once, and in 4 KB pages the faults
 * alone are a fifth of its time. Linux usually gives larger pages only to those who ask. */
#include "os/unix/huge_pages.h"

#include "base/arena.h"

#include <stdlib.h>
#include <sys/mman.h>

#ifdef MADV_HUGEPAGE
enum { HUGE_PAGE_BYTES = 2 << 20 };

static void *allocate_huge(size_t size)
{
    void *block;
    if (posix_memalign(&block, HUGE_PAGE_BYTES, size) != 0)
        return NULL;
    madvise(block, size, MADV_HUGEPAGE); /* if it is refused, small pages do as well */
    return block;
}
#endif

void os_use_huge_pages(void)
{
#ifdef MADV_HUGEPAGE
    arena_set_large_allocator(allocate_huge);
#endif
}
