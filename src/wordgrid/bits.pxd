# Single processor instructions, for the compiled modules. bits.pyi describes them to mypy.

from libc.stdint cimport uint64_t

cdef extern from *:
    """
    #if defined(_MSC_VER)
    #include <intrin.h>
    static __inline int wordgrid_lowest_bit(unsigned long long bits) {
        unsigned long place;
        _BitScanForward64(&place, bits);
        return (int)place;
    }
    #if defined(_M_ARM64)
    #define wordgrid_count_bits(bits) ((int)_CountOneBits64(bits))
    #else
    #define wordgrid_count_bits(bits) ((int)__popcnt64(bits))
    #endif
    #else
    #define wordgrid_lowest_bit __builtin_ctzll
    #define wordgrid_count_bits __builtin_popcountll
    #endif
    """
    int count_bits "wordgrid_count_bits" (unsigned long long bits) noexcept nogil
    int lowest_bit "wordgrid_lowest_bit" (unsigned long long bits) noexcept nogil


# In C a bare `1 << n` has 32 bits, and overflows.
cdef inline uint64_t bit(Py_ssize_t n) noexcept nogil:
    return (<uint64_t>1) << n
