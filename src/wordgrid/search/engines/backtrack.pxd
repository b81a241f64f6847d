cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from wordgrid.search.engines.grid cimport Grid

cdef enum:
    CELL = 0
    SPELLED = 1
    TRIED = 2
    LETTER = 3


@cython.final
cdef class Backtracker:
    cdef readonly bint exhausted
    cdef readonly int64_t steps

    cdef Grid grid
    cdef Py_ssize_t length, depth, onward, start, stop
    cdef uint32_t[:, ::1] stack
    cdef uint8_t[::1] used

    @cython.locals(found=bint)
    cpdef bint advance(self, int64_t steps) noexcept

    @cython.locals(cell=Py_ssize_t, spelled=Py_ssize_t, limit=int64_t, step=Py_ssize_t)
    cdef bint search(self, int64_t steps) noexcept nogil

    @cython.locals(at=Py_ssize_t, start=Py_ssize_t, forwards=bint, size=Py_ssize_t)
    cdef inline Py_ssize_t spell(self, Py_ssize_t cell, Py_ssize_t spelled) noexcept nogil

    cpdef start_from(self, Py_ssize_t cell)

    @cython.locals(depth=Py_ssize_t, turn=Py_ssize_t)
    cpdef tuple path(self)


@cython.locals(counts=dict, at=Py_ssize_t, count=Py_ssize_t, rarest=Py_ssize_t, fewest=Py_ssize_t)
cpdef Backtracker from_a_rare_letter(Grid grid, str word)
