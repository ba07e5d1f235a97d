/* The caches, the prefetcher and the bus. In shared code the other core loads the bus as much as
 * this one does. If there is no second worker, an imagined twin also evicts as much from L2. */
#pragma once
#include "core.h"

enum { L2_HIT = 12, OVERLAP = 2 };                                   /* cycles */
enum { DRAM_NS = 116, READ_NS = 34, WRITE_NS = 20, SCREEN_NS = 57 }; /* latency; bus time a line */
enum { LINE = 64, PREFETCH_DEPTH = 3, PREFETCH_STRIDE = 4, STREAM_AFTER = 3 };

static struct way l2[512][8]; /* shared, and unsynchronised */
static bool has_twin = true;

static struct way *find(struct way *set, int ways, uint32_t line) {
    for (int i = 0; i < ways; i++)
        if (set[i].line == line) return &set[i];
    return NULL;
}

static uint64_t use_bus(struct core *c, uint64_t now, int ns) {
    uint64_t start = max(now, c->bus); /* of this transfer */
    c->bus = start + cycles(c->leave_at ? 2 * ns : ns);
    c->counts[DRAM_LINES]++;
    return start;
}

static void put_in_l2(struct core *c, uint64_t now, struct way new) {
    for (int twin = 0; twin <= (has_twin && c->leave_at); twin++, new = (struct way){~draw(c)}) {
        struct way *set = l2[new.line % 512], *way = find(set, 8, new.line);
        if (!way && !(way = find(set, 8, 0))) way = &set[draw(c) % 8];
        if (way->dirty && way->line != new.line) use_bus(c, now, WRITE_NS);
        *way = new;
    }
}

/* Brings a line into L1, whose victim goes to L2. */
static struct way *fill(struct core *c, uint64_t now, uint32_t line) {
    struct way *held = find(l2[line % 512], 8, line), *way = &c->data[line % 128][draw(c) % 4], old = *way;
    *way = (struct way){line, held && held->dirty, held ? now + L2_HIT : use_bus(c, now, READ_NS) + cycles(DRAM_NS)};
    if (held) *held = (struct way){0};
    if (old.line) put_in_l2(c, now, old);
    return way;
}

/* As `fill`, once one of the two linefill buffers is free. Delays `now` until then. */
static struct way *request(struct core *c, uint64_t *now, uint32_t line) {
    uint64_t *buffer = &c->fills[c->fills[1] < c->fills[0]];
    struct way *way = fill(c, *now = max(*now, *buffer), line);
    *buffer = way->arrives;
    return way;
}

/* These return the time at which the pipeline may go on. */
static uint64_t load(struct core *c, uint64_t now, uint32_t line, bool waits) {
    struct way *way = find(c->data[line % 128], 4, line);
    if (line == c->written) c->full_lines = 0;
    if (way && line != c->expected) return waits ? max(now, way->arrives) : now;
    uint64_t asked = now - c->resumed <= OVERLAP ? now - c->stalled : now; /* it was already under way */
    uint64_t arrives = (way ? way : request(c, &asked, line))->arrives;
    int stride = line - c->missed;
    if (!way && stride == c->stride && stride && abs(stride) <= PREFETCH_STRIDE) c->expected = line, c->step = stride;
    if (!way) c->missed = line, c->stride = stride;
    if (line == c->expected) {
        c->expected += c->step;
        for (uint32_t i = 0, next = c->expected; i < PREFETCH_DEPTH; i++, next += c->step)
            if (!find(c->data[next % 128], 4, next)) fill(c, max(now, arrives), next);
    }
    return max(now, waits ? arrives : asked);
}

static uint64_t store(struct core *c, uint64_t now, uint32_t address, uint32_t bytes) {
    uint32_t line = address / LINE, offset = address % LINE;
    struct way *way = c->block->screen ? NULL : find(c->data[line % 128], 4, line);
    bool in_time = c->full_lines >= STREAM_AFTER || now <= c->written_arrives;
    if (way) way->dirty = true;
    if (line == c->written && in_time && offset < c->written_to + 8) c->written_to = max(c->written_to, offset + bytes);
    if (way || line == c->written) return now;
    c->full_lines = c->written_to >= LINE ? c->full_lines + 1 : 0;
    c->written = line, c->written_to = offset < 8 ? offset + bytes : 0;
    if (c->block->screen) use_bus(c, now, SCREEN_NS);
    else if (c->full_lines >= STREAM_AFTER) put_in_l2(c, now, (struct way){line, true});
    else {
        now = max(now, c->written_arrives); /* the store buffer hides one miss */
        way = request(c, &now, line);
        way->dirty = true, c->written_arrives = way->arrives;
        return now;
    }
    return max(now + 2 * cycles(DRAM_NS), c->bus) - 2 * cycles(DRAM_NS); /* the bus's queue is finite */
}

static uint64_t fetch(struct core *c, uint64_t now, uint32_t half_line) {
    struct way *set = c->code[half_line % 512];
    if (find(set, 2, c->code_line = half_line)) return now;
    set[draw(c) % 2].line = half_line;
    if (find(l2[half_line / 2 % 512], 8, half_line / 2)) return now + L2_HIT;
    uint64_t arrives = use_bus(c, now, READ_NS) + cycles(DRAM_NS);
    put_in_l2(c, now, (struct way){half_line / 2});
    return arrives;
}
