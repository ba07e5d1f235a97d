/* The state of one modelled core, and of the blocks of instructions that it runs. */
#pragma once
#include "instructions.h"

enum { MAX_THREADS = 64, MAX_ACCESSES = 2048 };
/* What is counted. Every cycle of work has one of the five causes from ISSUE to DCACHE.
 * Of the SHARED cycles, ALONE are in a task that one core must do, and BESIDE in the rest of its job. */
enum { COST, ISSUE, DEPEND, BRANCH, ICACHE, DCACHE, SHARED, ALONE, BESIDE, DRAM_LINES, COUNTS };

struct block {
    const char *symbol;
    struct block *next;
    uint32_t size, cost;                  /* `cost` counts each NEON instruction twice */
    uint32_t end, target;                 /* `target` is where its indirect jump last went */
    bool shared, alone, screen;           /* whether its function matches each pattern */
    uint64_t counts[COUNTS];              /* unsynchronised, so only the per-function profile is approximate */
    struct op ops[];
};
struct way { uint32_t line; bool dirty; uint64_t arrives; };
struct access { const struct op *op; uint32_t address, bytes; };

static struct core {
    uint64_t now, ready[64], divider, bus, fills[2], written_arrives, counts[COUNTS];
    uint8_t can_pair, history, patterns[256];
    struct way code[512][2], data[128][4];
    uint32_t random, code_line, leave_at;       /* `leave_at` is set while in shared code */
    uint32_t rejoin_at;                         /* and this while in a task for one core */
    bool was_alone;                             /* whether this shared job has had such a task */
    int32_t missed, stride, expected, step;     /* the last miss, and the prefetcher's one stream */
    uint64_t resumed, stalled;                  /* the end and the length of the last load's stall */
    uint32_t written, written_to, full_lines;   /* the last line that a store missed, and how far it is filled */
    struct block *block;
    struct access accesses[MAX_ACCESSES], *last;
} cores[MAX_THREADS];
static uint64_t mhz = 1200;

static uint64_t max(uint64_t a, uint64_t b) { return a > b ? a : b; }
static uint64_t cycles(int ns) { return (ns * mhz + 500) / 1000; }
static uint32_t draw(struct core *c) { return (c->random = c->random * 1664525 + 1013904223) >> 16; }
