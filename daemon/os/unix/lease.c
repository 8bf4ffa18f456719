#include "os/unix/lease.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef F_SETLEASE

enum { LEASE_LIMIT = 128 };

static struct lease {
    void *start; /* NULL if the slot is free */
    size_t size;
    int file; /* on overlayfs, which containers use, a mapping alone does not keep the lease */
} leases[LEASE_LIMIT];

/* A signal handler can take no mutex. Whoever holds this has SIGIO blocked. */
static atomic_flag is_locked = ATOMIC_FLAG_INIT;

static sigset_t lock_leases(void)
{
    sigset_t io, before;
    sigemptyset(&io);
    sigaddset(&io, SIGIO);
    pthread_sigmask(SIG_BLOCK, &io, &before);
    while (atomic_flag_test_and_set(&is_locked))
        continue;
    return before;
}

static void unlock_leases(const sigset_t *before)
{
    atomic_flag_clear(&is_locked);
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

static void release(struct lease *lease)
{
    close(lease->file);
    lease->start = NULL;
}

/* Other threads may read on meanwhile: the move is atomic. */
static void replace_with_copy(struct lease lease)
{
    void *copy = mmap(NULL, lease.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED || mremap(memcpy(copy, lease.start, lease.size), lease.size, lease.size,
                                     MREMAP_MAYMOVE | MREMAP_FIXED, lease.start) == MAP_FAILED)
        _exit(2); /* out of memory; no answer is better than a wrong one */
}

/* The signal does not say which file is meant, and it is rare, so all are copied. */
static void on_lease_broken(int number)
{
    (void)number;
    int interrupted_errno = errno;
    sigset_t before = lock_leases();
    for (struct lease *lease = leases; lease < leases + LEASE_LIMIT; lease++) {
        if (lease->start) {
            replace_with_copy(*lease);
            release(lease);
        }
    }
    unlock_leases(&before);
    errno = interrupted_errno;
}

static struct lease *find_lease(const void *start)
{
    for (struct lease *lease = leases; lease < leases + LEASE_LIMIT; lease++)
        if (lease->start == start)
            return lease;
    return NULL;
}

static void *map_under_lease(int file, size_t size)
{
    struct sigaction action = { .sa_handler = on_lease_broken, .sa_flags = SA_RESTART };
    struct lease *lease = find_lease(NULL);
    /* The file may have been cut short just before the lease began. */
    if (!lease || sigaction(SIGIO, &action, NULL) < 0 || fcntl(file, F_SETOWN, getpid()) < 0 ||
        fcntl(file, F_SETLEASE, F_RDLCK) < 0 || lseek(file, 0, SEEK_END) != (off_t)size)
        return NULL;
    void *start = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    *lease = (struct lease){ start == MAP_FAILED ? NULL : start, size, file };
    return lease->start;
}

void *lease_map(int file, size_t size)
{
    sigset_t before = lock_leases();
    void *start = map_under_lease(file, size);
    unlock_leases(&before);
    return start;
}

/* Under the lock, because a private copy would come back as zeros. */
void lease_shed(const char *part, size_t size)
{
    size_t lead = (uintptr_t)part % (size_t)getpagesize();
    sigset_t before = lock_leases();
    for (const struct lease *lease = leases; lease < leases + LEASE_LIMIT; lease++) {
        size_t offset = (uintptr_t)part - (uintptr_t)lease->start;
        if (lease->start && offset < lease->size && size <= lease->size - offset)
            madvise((void *)(part - lead), lead + size, MADV_DONTNEED);
    }
    unlock_leases(&before);
}

void lease_forget(const void *start)
{
    sigset_t before = lock_leases();
    struct lease *lease = find_lease(start);
    if (start && lease)
        release(lease);
    unlock_leases(&before);
}

#else

void *lease_map(int file, size_t size)
{
    (void)file, (void)size;
    return NULL;
}

void lease_shed(const char *part, size_t size)
{
    (void)part, (void)size;
}

void lease_forget(const void *start)
{
    (void)start;
}

#endif
