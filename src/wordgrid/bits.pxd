# Single processor instructions, for the compiled modules. bits.pyi describes them to mypy.

from libc.stdint cimport uint64_t

cdef extern from *:
    int count_bits "__builtin_popcountll" (unsigned long long bits) noexcept nogil
    int lowest_bit "__builtin_ctzll" (unsigned long long bits) noexcept nogil


# In C a bare `1 << n` has 32 bits, and overflows.
cdef inline uint64_t bit(Py_ssize_t n) noexcept nogil:
    return (<uint64_t>1) << n
