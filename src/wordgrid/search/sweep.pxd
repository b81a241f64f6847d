cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from wordgrid.bits cimport lowest_bit
from wordgrid.lexicon.graph cimport SHARED_BIT, Graph
from wordgrid.search.grid cimport Grid

cdef enum:
    VISITS_PER_CELL = 1000

cdef struct Frame:
    uint32_t cell, node, rank, length, untried

cdef struct Tile:
    uint64_t bit
    uint32_t start, end, length


@cython.final
cdef class Sweep:
    cdef readonly int64_t score
    cdef readonly bint finished
    cdef readonly list found, handed_over

    cdef Grid grid
    cdef Graph graph
    cdef const int64_t[::1] worth
    cdef Py_ssize_t min_length, depth, start, recorded, credit, most_credit, set_aside_count
    cdef bint keep_paths
    cdef Tile[::1] tiles
    cdef Frame[::1] stack
    cdef uint32_t[::1] spelling, jump, record, set_aside
    cdef uint64_t[::1] open_bit

    @cython.locals(at=Py_ssize_t, end=Py_ssize_t, index=Py_ssize_t)
    cpdef advance(self, Py_ssize_t steps)

    @cython.locals(cell=Py_ssize_t)
    cdef void search(self, Py_ssize_t steps) noexcept nogil

    @cython.locals(at=Py_ssize_t, direction=Py_ssize_t, untried=uint32_t)
    cdef inline void enter(self, Py_ssize_t cell) noexcept nogil

    cdef inline Py_ssize_t first_wanted(self, Py_ssize_t rank) noexcept nogil

    @cython.locals(depth=Py_ssize_t)
    cdef void report(self, Py_ssize_t rank, Py_ssize_t length) noexcept nogil
