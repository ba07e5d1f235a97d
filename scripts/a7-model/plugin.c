/* The QEMU plugin behind `a7-cycles`: the cycles that a program would take on the handheld's
 * Cortex-A7. docs/dev/cycle-model.md has the sources of the constants, and the limits.
 * A block is timed when the next one starts, since its addresses and its branch are then known. */
#define _GNU_SOURCE
#include <inttypes.h>

#include "lockstep.h"
#include "pipeline.h"
#include "qemu.h"

int qemu_plugin_version = 1;

enum { WRITE = 4, SCHED_YIELD = 158, FUTEX = 240, STANDARD_OUTPUT = 1 };

static struct block *blocks;
static bool running; /* false until the first mark, if there are marks */
static bool in_lockstep;

static uint32_t guest_register(unsigned thread, int number) {
    static __thread struct bytes *value;
    (value = value ? value : g_byte_array_new())->length = 0;
    arm_cpu_gdb_read_register(qemu_get_cpu(thread), value, number);
    return *(uint32_t *)value->data;
}

static void on_block(unsigned thread, void *data) {
    struct core *c = &cores[thread % MAX_THREADS];
    struct block *block = data;
    if (!running) return;
    if (c->block) run_block(c, block->ops[0].address);
    if (in_lockstep) keep_pace(thread % MAX_THREADS);
    c->block = block, c->last = c->accesses;
    if (block->ops[0].address == c->leave_at) c->leave_at = 0, c->was_alone = false;
    if (block->ops[0].address == c->rejoin_at) c->rejoin_at = 0;
    if (block->shared && !c->leave_at) c->leave_at = guest_register(thread, LR) & ~1;
    if (block->alone && !c->rejoin_at) c->rejoin_at = guest_register(thread, LR) & ~1, c->was_alone = true;
}

/* QEMU reports each element; this keeps one entry for each instruction and line. */
static void on_access(unsigned thread, uint32_t info, uint64_t address, void *data) {
    struct core *c = &cores[thread % MAX_THREADS];
    const struct op *op = data;
    if (!c->block) return;
    if ((c->last->op != op || (c->last->address ^ address) >= LINE) && c->last < c->accesses + MAX_ACCESSES - 1)
        *++c->last = (struct access){op, address};
    if (op->traits & STORES) c->last->bytes += 1 << qemu_plugin_mem_size_shift(info);
}

static void on_preload(unsigned thread, void *data) {
    const struct op *op = data;
    uint32_t index = op->index < 0 ? 0 : guest_register(thread, op->index) << op->scale;
    on_access(thread, 0, (uint32_t)(guest_register(thread, op->base) + index + op->offset), data);
}

static void on_translate(uint64_t id, struct tb *tb) {
    size_t size = qemu_plugin_tb_n_insns(tb);
    struct block *block = calloc(1, sizeof *block + size * sizeof(struct op));
    const char *symbol = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(tb, 0));
    block->size = size, block->symbol = symbol ? symbol : "?";
    block->shared = matches(getenv("A7_SHARED"), block->symbol);
    block->alone = matches(getenv("A7_ALONE"), block->symbol);
    block->screen = matches(getenv("A7_SCREEN"), block->symbol);
    for (struct op *op = block->ops; op < block->ops + size; op++) {
        struct insn *insn = qemu_plugin_tb_get_insn(tb, op - block->ops);
        char *text = qemu_plugin_insn_disas(insn);
        *op = decode(text);
        block->cost += 1 + is_neon(text);
        free(text);
        op->address = qemu_plugin_insn_vaddr(insn);
        block->end = op->address + qemu_plugin_insn_size(insn);
        if (op->traits & (LOADS | STORES)) qemu_plugin_register_vcpu_mem_cb(insn, on_access, 0, 3, op);
        if (op->traits & PRELOADS && op->base >= 0) qemu_plugin_register_vcpu_insn_exec_cb(insn, on_preload, 1, op);
    }
    block->next = __atomic_exchange_n(&blocks, block, __ATOMIC_ACQ_REL);
    qemu_plugin_register_vcpu_tb_exec_cb(tb, on_block, 1, block);
}

static void report(void) {
    static const char *names[] = {"cost", "issue", "depend", "branch", "icache", "dcache",
                                  "shared", "alone", "beside", "dram_lines"};
    uint64_t all = 0, sums[COUNTS] = {0};
    for (int i = 0; i < MAX_THREADS; i++)
        for (int k = 0; k < COUNTS; k++) sums[k] += cores[i].counts[k];
    for (int k = ISSUE; k <= DCACHE; k++) all += sums[k];
    fprintf(stderr, "a7-cycles: cycles=%" PRIu64 " elapsed=%" PRIu64, all, cores[0].now);
    for (int k = 0; k < COUNTS; k++) fprintf(stderr, " %s=%" PRIu64, names[k], sums[k]);
    fputc('\n', stderr);
}

static void on_syscall(uint64_t id, unsigned thread, int64_t number, uint64_t first, uint64_t second) {
    if (number == FUTEX) call_futex(thread % MAX_THREADS, first, second);
    else if (number != SCHED_YIELD) enter_kernel(thread % MAX_THREADS);
    if (number == WRITE && first == STANDARD_OUTPUT) running = true, report();
}

static void on_quit(uint64_t id, void *data) {
    FILE *out = getenv("A7_PROFILE") ? fopen(getenv("A7_PROFILE"), "w") : NULL;
    for (struct block *b = blocks; out && b; b = b->next) {
        for (int k = 0; k < DRAM_LINES; k++) fprintf(out, "%" PRIu64 " ", b->counts[k]);
        fprintf(out, "%s\n", b->symbol);
    }
    if (out) fclose(out);
    report();
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    if (getenv("A7_MHZ")) mhz = atoi(getenv("A7_MHZ"));
    running = !getenv("A7_MARKS");
    in_lockstep = getenv("A7_LOCKSTEP"), has_twin = !in_lockstep;
    qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
    qemu_plugin_register_atexit_cb(id, on_quit, NULL);
    return 0;
}
