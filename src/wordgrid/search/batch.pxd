cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from wordgrid.search.frontier cimport CELLS, HOLE, UNFIT, Frontier

cdef enum:
    UNSEEN = -2
    UNUSUAL = -3

cdef struct Entry:
    uint32_t position, start, height, width


@cython.final
cdef class Batch:
    cdef readonly object score_array
    cdef Frontier frontier
    cdef dict typed_tiles
    cdef int32_t[::1] character_tiles
    cdef uint32_t[::1] tiles
    cdef Entry[::1] entries
    cdef int64_t[::1] scores
    cdef Py_ssize_t count, filled, done

    @cython.locals(position=Py_ssize_t)
    cpdef list read(self, list boards)

    @cython.locals(character=Py_UCS4, gap=Py_UCS4, cells=Py_ssize_t, row=Py_ssize_t,
                   width=Py_ssize_t, end=Py_ssize_t, at=Py_ssize_t, tile=Py_ssize_t,
                   point=Py_ssize_t)
    cdef bint read_plain(self, Py_ssize_t position, str text) except -1

    @cython.locals(at=Py_ssize_t, number=Py_ssize_t, width=Py_ssize_t)
    cpdef add_rows(self, Py_ssize_t position, object rows)

    cdef void enter(self, Py_ssize_t position, Py_ssize_t height, Py_ssize_t width) noexcept

    cpdef bint advance(self, Py_ssize_t steps)

    @cython.locals(at=Py_ssize_t, board=Py_ssize_t, steps=Py_ssize_t)
    cdef Py_ssize_t score_pack(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
