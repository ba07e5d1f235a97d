/* What the plugin calls in QEMU 7.2, for which Debian ships no header. */
#pragma once
#include <stddef.h>
#include <stdint.h>

struct tb; struct insn;
struct bytes { uint8_t *data; unsigned length; } *g_byte_array_new(void);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t, void (*)(uint64_t, struct tb *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct tb *, void (*)(unsigned, void *), int, void *);
void qemu_plugin_register_vcpu_insn_exec_cb(struct insn *, void (*)(unsigned, void *), int, void *);
void qemu_plugin_register_vcpu_mem_cb(struct insn *, void (*)(unsigned, uint32_t, uint64_t, void *), int, int, void *);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t, void (*)(uint64_t, unsigned, int64_t, uint64_t, uint64_t));
void qemu_plugin_register_atexit_cb(uint64_t, void (*)(uint64_t, void *), void *);
size_t qemu_plugin_tb_n_insns(const struct tb *), qemu_plugin_insn_size(const struct insn *);
struct insn *qemu_plugin_tb_get_insn(const struct tb *, size_t);
uint64_t qemu_plugin_insn_vaddr(const struct insn *);
char *qemu_plugin_insn_disas(const struct insn *);
const char *qemu_plugin_insn_symbol(const struct insn *);
unsigned qemu_plugin_mem_size_shift(uint32_t);
void *qemu_get_cpu(int); /* these two are QEMU's own: this version of the API cannot read a register */
int arm_cpu_gdb_read_register(void *, struct bytes *, int);
