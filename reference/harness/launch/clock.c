/* Takes the place of the C library's `time`, and sets it back by a number of seconds. It is weak,
   since an entry may use the name for something of its own. */
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

__attribute__((weak)) time_t time(time_t *into) {
    struct timeval now;
    const char *back = getenv("BLACKJACK_CLOCK_BACK");
    gettimeofday(&now, 0);
    now.tv_sec -= back ? atol(back) : 0;
    if (into) *into = now.tv_sec;
    return now.tv_sec;
}
