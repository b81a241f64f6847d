cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from wordgrid.bits cimport bit, lowest_bit
from wordgrid.lexicon.graph cimport SHARED_BIT, Graph
from wordgrid.search.engines.grid cimport Grid

cdef enum:
    EVERY_WAY = 255  # a bit for each direction
    VISITS_PER_CELL = 1000
    VISITS_PER_WORD = 150  # that is handed over, besides the share that grows with the board

cdef struct Frame:
    uint32_t cell, node, rank, length, untried, face
    double total, multiplier

cdef struct Face:
    uint32_t start, end, length

cdef struct TileEntry:
    uint64_t bits
    uint32_t first, end, deepest, onward
    Face face


@cython.final
cdef class Sweep:
    cdef readonly bint finished
    cdef readonly dict found
    cdef readonly list handed_over

    cdef Grid grid
    cdef Graph graph
    cdef object points
    cdef dict cells
    cdef Py_ssize_t min_length, depth, start, recorded, set_aside_count
    cdef int64_t allowance, credit, most_credit, credit_per_cell
    cdef bint keep_paths, simple
    cdef TileEntry[::1] tiles
    cdef Face[::1] faces
    cdef Frame[::1] stack
    cdef uint32_t[::1] spelling, jump, record, set_aside
    cdef uint64_t[::1] open_bits
    cdef int64_t[::1] word_counts
    cdef double[::1] best

    @cython.locals(first_code=uint32_t[::1], first_face=uint32_t[::1], face=Py_ssize_t,
                   number=Py_ssize_t, code=Py_ssize_t)
    cdef spell_tiles(self, any_letter)

    @cython.locals(at=Py_ssize_t, start=Py_ssize_t, index=Py_ssize_t, i=Py_ssize_t, tiles=tuple)
    cpdef advance(self, Py_ssize_t steps)

    cdef cell(self, index)

    @cython.locals(cell=Py_ssize_t, depth=Py_ssize_t, earned=Py_ssize_t)
    cdef void search(self, Py_ssize_t steps) noexcept nogil

    @cython.locals(face=Py_ssize_t, depth=Py_ssize_t, last=bint)
    cdef inline bint try_next_face(self, Py_ssize_t cell, uint32_t onward) noexcept nogil

    @cython.locals(at=Py_ssize_t, direction=Py_ssize_t, depth=Py_ssize_t, untried=uint32_t)
    cdef inline void enter(self, Py_ssize_t cell, Face face, uint32_t onward) noexcept nogil

    cdef inline Py_ssize_t first_wanted(self, Py_ssize_t rank) noexcept nogil

    @cython.locals(depth=Py_ssize_t, length=Py_ssize_t, weight=double)
    cdef bint report(self, Py_ssize_t rank) noexcept nogil
