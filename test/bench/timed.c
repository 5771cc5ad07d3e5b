/* timed COMMAND...: runs it without output, and prints its seconds, its peak in bytes and its exit status. A small
 * parent, since a child of Python would start with Python's size and be timed with its overhead. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for wait4() */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv)
{
    posix_spawn_file_actions_t silent;
    posix_spawn_file_actions_init(&silent);
    posix_spawn_file_actions_addopen(&silent, 1, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&silent, 1, 2);
    pid_t child = 0;
    int status = 0;
    struct rusage used;
    double start = now();
    if (argc < 2 || posix_spawn(&child, argv[1], &silent, NULL, argv + 1, environ) ||
        wait4(child, &status, 0, &used) < 0)
        return 2;
    double elapsed = now() - start;
    double busy = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                  (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    /* The lesser counts neither a wait for a busy processor nor a second thread. */
    printf("%.6f %ld %d\n", elapsed < busy ? elapsed : busy, used.ru_maxrss * 1024,
           WIFEXITED(status) ? WEXITSTATUS(status) : -1);
    return 0;
}
