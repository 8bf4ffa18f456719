/* setup.c: the state that a Unix process must not leave to chance. */
#include "os/process.h"

#include "os/native.h"
#include "os/unix/huge_pages.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { OWN_MAPPING_BYTES = 256 << 10 };

/* Otherwise the next file to be opened would become a standard stream. The direction is the wrong
 * one on purpose: using a stream that was closed stays an error. */
static void occupy_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static atomic_int interrupt;

void native_end_interrupted(void)
{
    signal(interrupt, SIG_DFL);
    raise(interrupt);
}

static void on_interrupt(int number)
{
    interrupt = number;
    if (os_stop_new_writes())
        native_end_interrupted();
}

/* One that is ignored, as under nohup, stays so. */
static void handle_interrupts(void)
{
    static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
    const struct sigaction ours = { .sa_handler = on_interrupt, .sa_flags = SA_RESTART };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction former;
        if (sigaction(numbers[i], NULL, &former) == 0 && former.sa_handler == SIG_DFL)
            sigaction(numbers[i], &ours, NULL);
    }
}

bool os_is_terminal(int stream)
{
    return isatty(stream);
}

bool native_read_console(struct arena *arena, struct str *text)
{
    (void)arena, (void)text;
    return false;
}

void os_process_setup(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    occupy_standard_streams();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    handle_interrupts();
    os_use_huge_pages();
#ifdef __GLIBC__
    /* Left alone, glibc raises its threshold to the size of each large block that is freed, and
     * gives each thread a heap of its own, so one compile would stay resident for good. */
    mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_BYTES);
    mallopt(M_TRIM_THRESHOLD, 4 * OWN_MAPPING_BYTES);
    mallopt(M_ARENA_MAX, 1);
#endif
}

void os_trim_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void os_yield(void)
{
    sched_yield();
}

void os_pause(unsigned duration_us)
{
    nanosleep(&(struct timespec){ .tv_nsec = (long)duration_us * 1000 }, NULL);
}
