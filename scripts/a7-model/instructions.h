/* From an instruction's disassembly to its registers and its timing. A set of registers has a bit
 * for each of r0-r14, s0-s31 and d16-d31. */
#pragma once
#include <fnmatch.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LR = 14, PC = 15 };
#define FP_FLAGS (1ull << PC)
enum {
    OLDER = 1, YOUNGER = 2,             /* may be the first, or the second, of a pair */
    SHIFTS = 4, ACCUMULATES = 8, UPDATES = 16, DIVIDES = 32, LOADS = 64, STORES = 128, PRELOADS = 256,
    JUMPS = 512, CONDITIONAL = 1024, INDIRECT = 2048, VECTOR = 4096, ALL = 99,
};

/* The first row whose patterns match the disassembly applies. Issue cycles are for core, S or D
 * operands, then for Q operands. For loads and stores they are added to one for each 64 bits. */
static const struct rule { const char *patterns; int results, issue, issue_q, latency, traits; } rules[] = {
    {"vld[234]*", ALL, 1, 0, 3, LOADS | VECTOR},       {"vld1*", ALL, 0, 0, 3, LOADS | VECTOR},
    {"vst[234]*", 0, 1, 0, 0, STORES | VECTOR},        {"vst1*", 0, 0, 0, 0, STORES | VECTOR},
    {"ldrd*|ldrexd*|ldm*|pop*|vldm*|vldr* d*|vpop*", ALL, 0, 0, 2, LOADS},
    {"strd*|strex*|stm*|push*|vstm*|vstr* d*|vpush*", 0, 0, 0, 0, STORES},
    {"ldr*|vldr*", 1, 0, 0, 2, LOADS | OLDER},         {"str*|vstr*", 0, 0, 0, 0, STORES | OLDER},
    {"pld*", 0, 1, 0, 0, PRELOADS | OLDER},
    {"vdiv*.f64 *|vsqrt*.f64 *", 1, 1, 0, 32, DIVIDES}, {"vdiv*|vsqrt*", 1, 1, 0, 18, DIVIDES},
    {"v*ml[as]*.f64 *|vf*.f64 *", 1, 4, 0, 11, ACCUMULATES},
    {"v*mul*.f64 *", 1, 4, 0, 7, 0},
    {"v*ml[as]*.f32 s*|vf*.f32 s*", 1, 1, 0, 8, ACCUMULATES | OLDER},
    {"vcmp*|vmrs*", 0, 1, 0, 4, OLDER},
    {"vmo*[!,] [rilf]*,*,*|vmo*[!,] s[bl],*,*", 2, 1, 0, 2, 0}, /* to the core's registers */
    {"vmo*[!,] [rilf]*|vmo*[!,] s[bl],*", 1, 1, 0, 2, OLDER},
    {"v*.f* s*|v*.f64 *", 1, 1, 0, 4, OLDER},
    {"vml[as].f32 *|vfm[as].f32 *|vr*ps.f32 *|vrsqrts*", 1, 2, 4, 8, ACCUMULATES},
    {"v*ml[as]l.*", 1, 2, 2, 4, ACCUMULATES},          {"v*mull.*", 1, 2, 2, 4, 0},
    {"vml[as].*", 1, 2, 4, 4, ACCUMULATES},            {"v*mul*|v*.f32*", 1, 2, 4, 4, 0},
    {"vzip*|vuzp*|vtrn*|vswp*", 2, 2, 4, 5, UPDATES},
    {"vbsl*|vbi[tf]*|vs[lr]i*|v*sra*|vaba*|vpadal*|vtbx*", 1, 1, 2, 4, UPDATES},
    {"v*", 1, 1, 2, 4, 0},
    {"[su]div*", 1, 10, 0, 12, 0},
    {"[su]mlal*|umaal*", 2, 1, 0, 3, ACCUMULATES},     {"[su]mull*", 2, 1, 0, 3, 0},
    {"ml[as]*|sml[as]*|smml[as]*", 1, 1, 0, 3, ACCUMULATES}, {"mul*|smu*|smmul*", 1, 1, 0, 3, 0},
    {"ls[lr]*|asr*|ror*|rev*|rbit*|[su]bfx*|bf[ic]*|[su]sat*|q*|uq*", 1, 1, 0, 1, SHIFTS | OLDER},
    {"cm[pn]*#*|tst*#*|teq*#*|it*|nop*", 0, 1, 0, 0, OLDER | YOUNGER},
    {"cm[pn]*|tst*|teq*", 0, 1, 0, 0, OLDER},
    {"mov*|[su]xt[bh]*|*#*", 1, 1, 0, 1, OLDER | YOUNGER},
    {"*", 1, 1, 0, 1, OLDER},
};

struct op {
    uint64_t reads, early, late, writes, steps; /* `steps` is a base register that is written back */
    uint32_t address;
    int issue, latency, slack, traits;          /* `late` registers are needed `slack` cycles late */
    int base, index, scale, offset;             /* a preload's address */
};

static bool matches(const char *patterns, const char *text) {
    for (const char *end; patterns; patterns = *end ? end + 1 : NULL) {
        char pattern[256];
        end = strchrnul(patterns, '|');
        snprintf(pattern, sizeof pattern, "%.*s", (int)(end - patterns), patterns);
        if (!fnmatch(pattern, text, 0)) return true;
    }
    return false;
}

static uint64_t register_named(const char *name) {
    static const char aliases[][3] = {"sb", "sl", "fp", "ip", "sp", "lr"};
    for (int i = 0; i < 6; i++)
        if (!strncmp(name, aliases[i], 2)) return 1ull << (9 + i);
    if (name[1] < '0' || name[1] > '9' || !strchr("rsdq", name[0])) return 0;
    int n = atoi(name + 1) * (name[0] == 'q' ? 2 : 1), width = name[0] == 'q' ? 2 : 1;
    if (name[0] == 'r' || name[0] == 's') return 1ull << (name[0] == 'r' ? n : 16 + n);
    return n < 16 ? ((1ull << 2 * width) - 1) << (16 + 2 * n) : ((1ull << width) - 1) << (32 + n);
}

static struct op decode(const char *text) {
    const struct rule *rule = rules;
    while (!matches(rule->patterns, text)) rule++;
    struct op op = {.latency = rule->latency, .traits = rule->traits, .base = -1, .index = -1};
    const char *operands = strchrnul(text, ' '), *bracket = strstr(text, " [");
    const char *shift = matches("*, ls[lr] *|*, asr *|*, ror *", text) ? strrchr(text, ',') : NULL;
    bool multiple = matches("ldm*|stm*|vldm*|vstm*", text), quad = false;
    bool direct = matches("b *|b.w *|b?? *|b??.w *|bl *|bl?? *|bx*|cb*", text) && !matches("bic*|bf*", text);
    int results = direct ? 0 : rule->results, count = 0, words = 0;
    uint64_t last = 0;
    for (const char *p = operands; *p; p++) {
        uint64_t set = strchr(" [{-", p[-1]) && p > operands ? register_named(p) : 0;
        if (p == shift) op.early |= last;
        if (!set) continue;
        if ((bracket && p > bracket) || (multiple && op.base < 0)) {
            *(op.base < 0 ? &op.base : &op.index) = __builtin_ctzll(set);
            op.early |= set;
            continue;
        }
        *(count++ < results ? &op.writes : &op.reads) |= last = set;
        words += *p == 'd' ? 2 : 1, quad |= *p == 'q';
    }
    if (op.base >= 0 && matches("*!*|*], *", text)) op.steps = 1ull << op.base;
    op.issue = quad ? rule->issue_q : rule->issue;
    if (op.traits & (LOADS | STORES)) {
        op.issue += words > 2 ? (words + 1) / 2 : 1;
        op.latency += op.issue - 1;
    }
    if (op.traits & STORES) op.late = op.reads, op.slack = *text == 'v' ? 0 : 1;
    if (op.traits & ACCUMULATES) {
        op.late = *text == 'v' || results == 2 ? op.writes : last;
        op.slack = *text == 'v' ? op.latency / 8 * 4 : 2;
    }
    op.reads &= ~op.late;
    if (op.traits & UPDATES) op.reads |= op.writes;
    if (op.traits & SHIFTS) op.early |= op.reads;
    if (shift) op.traits &= ~YOUNGER;
    if (matches("vcmp*", text)) op.writes = FP_FLAGS;
    if (matches("vmrs*", text)) op.reads = FP_FLAGS;
    if (op.traits & PRELOADS && strchr(text, '#'))
        *(shift ? &op.scale : &op.offset) = strtol(strchr(text, '#') + 1, NULL, 0);
    if (direct) op.traits = OLDER | YOUNGER;
    if (direct || matches("* pc,*|*pc}|tb[bh]*", text)) {
        const char *end = text + strcspn(text, ". ");
        op.traits |= JUMPS;
        if (*text == 'c' || (end - text > 2 && matches("eq*|ne*|h[si]*|l[oste]*|g[et]*|mi*|pl*|v[sc]*", end - 2)))
            op.traits |= CONDITIONAL;
        if (!matches("b*#*|cb*|bx* lr|*pc}|* pc, ?sp*", text)) op.traits |= INDIRECT; /* returns are predicted */
    }
    return op;
}

/* Whether a disassembly is Advanced SIMD and not VFP, whose operands are singles or doubles. */
static bool is_neon(const char *text) {
    return *text == 'v' && !matches("v[ls][dt][rm]*|vpush*|vpop*|vmrs*|vmsr*|*.f64*|* s[0-9]*|vmov[!.ln]*", text);
}
