/* The operations on 128-bit registers that frontier.h is written in, for NEON, x86-64 and
 * WebAssembly.
 *
 * A register is sixteen bytes, or eight lanes of 16 bits. The NEON part says what each operation
 * does. HAS_LANES is 0 on any other processor.
 */

#include <stdint.h>

#if defined(_MSC_VER)
#define FUNCTION static __forceinline
#else
#define FUNCTION USES_LANES static inline __attribute__((always_inline))
#endif

#if defined(__AARCH64EL__) || defined(_M_ARM64)

#include <arm_neon.h>

#define HAS_LANES 1
#define USES_LANES
#define BYTES vreinterpretq_u8_u16
#define LANES vreinterpretq_u16_u8

typedef uint16x8_t Lanes;

static int has_lanes(void) { return 1; }

FUNCTION Lanes load(const void *from) { return LANES(vld1q_u8((const uint8_t *)from)); }
FUNCTION void store(void *to, Lanes a) { vst1q_u8((uint8_t *)to, BYTES(a)); }
FUNCTION Lanes every(uint16_t value) { return vdupq_n_u16(value); }

FUNCTION Lanes both(Lanes a, Lanes b) { return vandq_u16(a, b); }
FUNCTION Lanes either(Lanes a, Lanes b) { return vorrq_u16(a, b); }
FUNCTION Lanes without(Lanes a, Lanes b) { return vbicq_u16(a, b); }
FUNCTION Lanes plus(Lanes a, Lanes b) { return vaddq_u16(a, b); }
FUNCTION Lanes times(Lanes a, Lanes b) { return vmulq_u16(a, b); }
/* All ones in each lane that is zero. */
FUNCTION Lanes is_zero(Lanes a) { return vceqzq_u16(a); }
/* Each byte's upper four bits, moved down. */
FUNCTION Lanes high_nibbles(Lanes a) { return LANES(vshrq_n_u8(BYTES(a), 4)); }

/* One byte from each lane of a, and then of b. */
FUNCTION Lanes low_bytes(Lanes a, Lanes b) { return LANES(vuzp1q_u8(BYTES(a), BYTES(b))); }
FUNCTION Lanes high_bytes(Lanes a, Lanes b) { return LANES(vuzp2q_u8(BYTES(a), BYTES(b))); }
/* The reverse: the first or the second half of each argument, taken in turns. */
FUNCTION Lanes zip_bytes(Lanes a, Lanes b, int half) {
    return LANES(half ? vzip2q_u8(BYTES(a), BYTES(b)) : vzip1q_u8(BYTES(a), BYTES(b)));
}
FUNCTION Lanes zip_lanes(Lanes a, Lanes b, int half) {
    return half ? vzip2q_u16(a, b) : vzip1q_u16(a, b);
}

/* The table's byte for each byte of `places`, which must all be below 16. */
FUNCTION Lanes look_up(Lanes table, Lanes places) {
    return LANES(vqtbl1q_u8(BYTES(table), BYTES(places)));
}
/* The same in a table of up to three registers. */
FUNCTION Lanes look_up_wide(const uint8_t *table, int registers, Lanes places) {
    if (registers == 1) return look_up(load(table), places);
    if (registers == 2) return LANES(vqtbl2q_u8(vld1q_u8_x2(table), BYTES(places)));
    return LANES(vqtbl3q_u8(vld1q_u8_x3(table), BYTES(places)));
}

/* Load eight records of four lanes each, as a register for each field. */
#define LOADS_COLUMNS
FUNCTION void load_columns(const void *from, Lanes *fields) {
    const uint16x8x4_t loaded = vld4q_u16((const uint16_t *)from);
    for (int at = 0; at < 4; at++) fields[at] = loaded.val[at];
}

/* Bit i is set if lane i is not zero. */
FUNCTION unsigned nonzero_lanes(Lanes a) {
    static const uint16_t bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    return vaddvq_u16(both(vtstq_u16(a, a), load(bits)));
}

#elif defined(__x86_64__) || defined(_M_X64)

#include <tmmintrin.h>

#define HAS_LANES 1

typedef __m128i Lanes;

/* The first x86-64 processors lack SSSE3, so only the kernel is compiled for it. */
#if defined(_MSC_VER)
#include <intrin.h>
#define USES_LANES
static int has_lanes(void) {
    int answer[4];
    __cpuid(answer, 1);
    return answer[2] >> 9 & 1;
}
#else
#include <cpuid.h>
#define USES_LANES __attribute__((target("ssse3")))
static int has_lanes(void) {
    unsigned a, b, c, d;
    return __get_cpuid(1, &a, &b, &c, &d) && (c & bit_SSSE3);
}
#endif

FUNCTION Lanes load(const void *from) { return _mm_loadu_si128((const Lanes *)from); }
FUNCTION void store(void *to, Lanes a) { _mm_storeu_si128((Lanes *)to, a); }
FUNCTION Lanes every(uint16_t value) { return _mm_set1_epi16((short)value); }

FUNCTION Lanes both(Lanes a, Lanes b) { return _mm_and_si128(a, b); }
FUNCTION Lanes either(Lanes a, Lanes b) { return _mm_or_si128(a, b); }
FUNCTION Lanes without(Lanes a, Lanes b) { return _mm_andnot_si128(b, a); }
FUNCTION Lanes plus(Lanes a, Lanes b) { return _mm_add_epi16(a, b); }
FUNCTION Lanes times(Lanes a, Lanes b) { return _mm_mullo_epi16(a, b); }
FUNCTION Lanes is_zero(Lanes a) { return _mm_cmpeq_epi16(a, every(0)); }
FUNCTION Lanes high_nibbles(Lanes a) { return both(_mm_srli_epi16(a, 4), every(0x0F0F)); }

FUNCTION Lanes low_bytes(Lanes a, Lanes b) {
    return _mm_packus_epi16(both(a, every(0xFF)), both(b, every(0xFF)));
}
FUNCTION Lanes high_bytes(Lanes a, Lanes b) {
    return _mm_packus_epi16(_mm_srli_epi16(a, 8), _mm_srli_epi16(b, 8));
}
FUNCTION Lanes zip_bytes(Lanes a, Lanes b, int half) {
    return half ? _mm_unpackhi_epi8(a, b) : _mm_unpacklo_epi8(a, b);
}
FUNCTION Lanes zip_lanes(Lanes a, Lanes b, int half) {
    return half ? _mm_unpackhi_epi16(a, b) : _mm_unpacklo_epi16(a, b);
}

FUNCTION Lanes look_up(Lanes table, Lanes places) { return _mm_shuffle_epi8(table, places); }
FUNCTION Lanes look_up_wide(const uint8_t *table, int registers, Lanes places) {
    if (registers == 1) return look_up(load(table), places);
    Lanes found = every(0);
    for (int at = 0; at < registers; at++) {
        /* A place in another register gets its top bit set, for which the shuffle gives zero. */
        Lanes inside = _mm_sub_epi8(places, _mm_set1_epi8((char)(16 * at)));
        found = either(found, look_up(load(table + 16 * at), _mm_adds_epu8(inside, every(0x7070))));
    }
    return found;
}

FUNCTION unsigned nonzero_lanes(Lanes a) {
    return 0xFF ^ (unsigned)_mm_movemask_epi8(_mm_packs_epi16(is_zero(a), every(0)));
}

#elif defined(__wasm_simd128__)

#include <wasm_simd128.h>

#define HAS_LANES 1
#define USES_LANES

typedef v128_t Lanes;

/* A browser without these instructions cannot load the module at all. */
static int has_lanes(void) { return 1; }

FUNCTION Lanes load(const void *from) { return wasm_v128_load(from); }
FUNCTION void store(void *to, Lanes a) { wasm_v128_store(to, a); }
FUNCTION Lanes every(uint16_t value) { return wasm_u16x8_splat(value); }

FUNCTION Lanes both(Lanes a, Lanes b) { return wasm_v128_and(a, b); }
FUNCTION Lanes either(Lanes a, Lanes b) { return wasm_v128_or(a, b); }
FUNCTION Lanes without(Lanes a, Lanes b) { return wasm_v128_andnot(a, b); }
FUNCTION Lanes plus(Lanes a, Lanes b) { return wasm_i16x8_add(a, b); }
FUNCTION Lanes times(Lanes a, Lanes b) { return wasm_i16x8_mul(a, b); }
FUNCTION Lanes is_zero(Lanes a) { return wasm_i16x8_eq(a, every(0)); }
FUNCTION Lanes high_nibbles(Lanes a) { return wasm_u8x16_shr(a, 4); }

FUNCTION Lanes low_bytes(Lanes a, Lanes b) {
    return wasm_i8x16_shuffle(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
}
FUNCTION Lanes high_bytes(Lanes a, Lanes b) {
    return wasm_i8x16_shuffle(a, b, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
}
FUNCTION Lanes zip_bytes(Lanes a, Lanes b, int half) {
    if (!half) return wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    return wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}
FUNCTION Lanes zip_lanes(Lanes a, Lanes b, int half) {
    if (!half) return wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
    return wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

FUNCTION Lanes look_up(Lanes table, Lanes places) { return wasm_i8x16_swizzle(table, places); }
FUNCTION Lanes look_up_wide(const uint8_t *table, int registers, Lanes places) {
    Lanes found = look_up(load(table), places);
    for (int at = 1; at < registers; at++) {
        /* A place in another register is 16 or more, or wraps round, and either gives zero. */
        const Lanes inside = wasm_i8x16_sub(places, wasm_i8x16_splat((int8_t)(16 * at)));
        found = either(found, look_up(load(table + 16 * at), inside));
    }
    return found;
}

FUNCTION unsigned nonzero_lanes(Lanes a) { return 0xFF ^ wasm_i16x8_bitmask(is_zero(a)); }

#else

#define HAS_LANES 0
static int has_lanes(void) { return 0; }

#endif

#if HAS_LANES && !defined(LOADS_COLUMNS)
/* Only NEON has an instruction for this. */
FUNCTION void load_columns(const void *from, Lanes *fields) {
    for (int at = 0; at < 4; at++) fields[at] = load((const Lanes *)from + at);
    for (int round = 0; round < 3; round++) {
        const Lanes a = fields[0], b = fields[1], c = fields[2], d = fields[3];
        fields[0] = zip_lanes(a, c, 0), fields[1] = zip_lanes(a, c, 1);
        fields[2] = zip_lanes(b, d, 0), fields[3] = zip_lanes(b, d, 1);
    }
}
#endif
