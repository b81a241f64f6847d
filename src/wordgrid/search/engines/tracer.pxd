cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from wordgrid.bits cimport bit
from wordgrid.search.engines.grid cimport Grid
from wordgrid.search.engines.prospects cimport Prospects

cdef enum:
    REMEMBERED = 1048576  # paths; a 4×4 board has fewer ways to stand

cdef struct Frame:
    int64_t cell, spelled, move, piece, arrival
    uint64_t cells
    double total, multiplier


@cython.final
cdef class Tracer:
    cdef readonly bint exhausted
    cdef readonly int64_t steps

    cdef Grid grid
    cdef Prospects prospects
    cdef object pieces
    cdef Py_ssize_t length, depth, start, stop
    cdef bint choosy, remembers
    cdef double best
    cdef const int64_t[::1] first_piece
    cdef const int64_t[:, ::1] piece
    cdef Frame[::1] stack
    cdef uint8_t[::1] used
    cdef uint64_t[:, ::1] seen

    @cython.locals(found=bint)
    cpdef bint advance(self, int64_t steps) noexcept

    @cython.locals(cell=Py_ssize_t, end=Py_ssize_t, limit=int64_t, depth=Py_ssize_t, turns=bint)
    cdef bint search(self, int64_t steps) noexcept nogil

    @cython.locals(at=Py_ssize_t)
    cdef inline Py_ssize_t next_end(self, Py_ssize_t cell) noexcept nogil

    @cython.locals(row=Py_ssize_t, column=Py_ssize_t)
    cdef inline bint enter(self, Py_ssize_t cell, Py_ssize_t spelled) noexcept nogil

    cdef inline void leave(self) noexcept nogil

    @cython.locals(place=uint64_t, mixed=uint64_t, row=uint64_t)
    cdef bint may_win(self, Frame frame) noexcept nogil

    @cython.locals(depth=Py_ssize_t)
    cpdef tuple path(self)
