cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from wordgrid.bits cimport bit, lowest_bit
from wordgrid.lexicon.graph cimport Graph

cdef enum:
    RANK_BITS = 25  # enough for MAX_WORDS
    LENGTH_BITS = 7

cdef struct Slot:
    uint64_t letters, link


@cython.final
cdef class SlotTable:
    cdef readonly dict codes
    cdef readonly Graph graph
    cdef readonly object slot_array
    cdef Slot root

    @cython.locals(letters=uint64_t[::1], base=uint64_t[::1], slots=Slot[::1],
                   node=Py_ssize_t, edge=Py_ssize_t, size=Py_ssize_t)
    cdef int fill(self, const uint8_t[::1] code, const uint64_t[::1] adds) except -1


@cython.locals(chance=double[::1], traffic=double[::1], node=Py_ssize_t, edge=Py_ssize_t)
cdef _busiest_first(Graph graph)


@cython.locals(taken=uint8_t[::1], node=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t,
               at=Py_ssize_t, rest=uint64_t)
cdef Py_ssize_t _interlock(const uint64_t[::1] letters, const int64_t[::1] order,
                           uint64_t[::1] base) except -1
