/* huge_pages.h: large arenas on large pages, where the system has them. */
#ifndef OS_UNIX_HUGE_PAGES_H
#define OS_UNIX_HUGE_PAGES_H

/* Call it once, before any thread starts. */
void os_use_huge_pages(void);

#endif
