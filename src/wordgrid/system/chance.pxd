cimport cython
from libc.stdint cimport uint64_t

cdef uint64_t GOLDEN, FIRST_MIX, SECOND_MIX


@cython.final
cdef class SplitMix64:
    cdef public uint64_t state

    @cython.locals(mixed=uint64_t)
    cpdef uint64_t next(self) noexcept nogil

    cpdef Py_ssize_t below(self, uint64_t count) noexcept nogil

    cdef void skip(self) noexcept nogil

    cpdef choice(self, items)

    @cython.locals(result=list, last=Py_ssize_t)
    cpdef list shuffled(self, items)
