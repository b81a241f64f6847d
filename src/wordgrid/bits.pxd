# Single processor instructions, for the compiled modules. bits.pyi describes them to mypy.

cdef extern from *:
    int count_bits "__builtin_popcountll" (unsigned long long bits) noexcept nogil
    int lowest_bit "__builtin_ctzll" (unsigned long long bits) noexcept nogil
