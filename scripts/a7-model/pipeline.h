/* Instructions issue in order, against a scoreboard of registers that carries across blocks. */
#pragma once
#include "memory.h"

enum { MISPREDICT = 8 }; /* cycles */

static uint64_t latest(const struct core *c, uint64_t set) {
    uint64_t time = 0;
    for (; set; set &= set - 1) time = max(time, c->ready[__builtin_ctzll(set)]);
    return time;
}

static bool mispredicts(struct core *c, const struct op *op, uint32_t next) {
    bool taken = next != c->block->end, wrong = false;
    if (op->traits & CONDITIONAL) {
        uint8_t *counter = &c->patterns[(c->history ^ op->address >> 2) & 255];
        wrong = taken != (*counter >= 2);
        *counter += taken ? *counter < 3 : -(*counter > 0);
        c->history = c->history << 1 | taken;
    }
    if (op->traits & INDIRECT && taken) wrong |= c->block->target != next, c->block->target = next;
    return wrong;
}

static void run_block(struct core *c, uint32_t next) {
    struct block *block = c->block;
    const struct access *access = c->accesses + 1;
    uint64_t spent[COUNTS] = {[COST] = block->cost}, now = c->now;
#define WAIT(cause, time) do { uint64_t until = max(now, time); spent[cause] += until - now, now = until; } while (0)
    for (const struct op *op = block->ops; op < block->ops + block->size; op++) {
        if (op->address / 32 != c->code_line) WAIT(ICACHE, fetch(c, now, op->address / 32));
        uint64_t ready = max(latest(c, op->reads), op->early ? latest(c, op->early) + 1 : 0);
        if (op->late) ready = max(ready + op->slack, latest(c, op->late)) - op->slack;
        if (op->traits & DIVIDES) ready = max(ready, c->divider), c->divider = max(now, ready) + op->latency - 3;
        bool pairs = c->can_pair && op->traits & YOUNGER && ready < now;
        c->can_pair = !pairs && op->traits & OLDER;
        WAIT(DEPEND, ready);
        int issue = op->issue + (op->traits & VECTOR && access <= c->last && access->op == op && access->address % 8);
        for (; access <= c->last && access->op == op; access++) {
            uint64_t before = now;
            WAIT(DCACHE, op->traits & STORES ? store(c, now, access->address, access->bytes)
                                             : load(c, now, access->address / LINE, op->traits & LOADS));
            if (now > before && op->traits & LOADS) c->resumed = now, c->stalled = now - before;
        }
        for (uint64_t set = op->writes; set; set &= set - 1) c->ready[__builtin_ctzll(set)] = now - pairs + op->latency;
        if (op->steps) c->ready[op->base] = now;
        if (!pairs) WAIT(ISSUE, now + issue);
        if (op->traits & JUMPS && mispredicts(c, op, next)) WAIT(BRANCH, now + MISPREDICT);
    }
    c->can_pair &= next == block->end;
    spent[SHARED] = c->leave_at ? now - c->now : 0;
    if (c->was_alone) spent[c->rejoin_at ? ALONE : BESIDE] = spent[SHARED];
    c->now = now;
    for (int i = 0; i < DRAM_LINES; i++) c->counts[i] += spent[i], block->counts[i] += spent[i];
}
