/* Keeps threads level in modelled time, so that two workers claim tasks, and wait for each other,
 * as two cores would. Left alone, they would do so at the pace of the host's scheduler. */
#pragma once
#include <linux/futex.h>
#include <sched.h>

#include "core.h"

enum { MOST_LEAD = 4000 };  /* cycles */
enum { WAKE_NS = 50000 };   /* from one thread's call to the other's first instruction: assumed */

static struct {
    _Atomic uint64_t clock; /* 0 while it is in the kernel, where nobody waits for it */
    _Atomic uint32_t futex; /* the one that it sleeps on */
} paces[MAX_THREADS];
static unsigned threads;

/* Before a thread's next block. */
static void keep_pace(unsigned thread) {
    struct core *c = &cores[thread];
    if (thread >= threads) threads = thread + 1;
    if (paces[thread].futex) paces[thread].futex = 0;
    c->now = max(c->now, paces[thread].clock);
    if (paces[thread].clock && c->now < paces[thread].clock + MOST_LEAD / 4) return;
    paces[thread].clock = c->now;
    for (unsigned other = 0; other < threads; other++)
        for (uint64_t clock; (clock = paces[other].clock) && clock + MOST_LEAD < c->now;) sched_yield();
}

static void enter_kernel(unsigned thread) { paces[thread].clock = 0; }

static void call_futex(unsigned thread, uint32_t futex, int operation) {
    enter_kernel(thread);
    if ((operation & FUTEX_CMD_MASK) != FUTEX_WAKE) paces[thread].futex = futex;
    else
        for (unsigned other = 0; other < threads; other++)
            if (paces[other].futex == futex) paces[other].clock = cores[thread].now + cycles(WAKE_NS);
}
