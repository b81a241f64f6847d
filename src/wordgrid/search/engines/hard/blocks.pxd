cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t

from wordgrid.search.engines.hard.trail cimport Trail

cdef enum:
    NO_WAY = -1000000000

cdef struct Visit:
    int32_t cell, low, onward, tried


@cython.final
cdef class BlockBound:
    cdef Trail trail
    cdef const int64_t[::1] links
    cdef const int32_t[::1] last_use, fewest_cells
    cdef Py_ssize_t ending, count, waiting_count
    cdef bint alternates
    cdef int32_t[::1] number_of, route, waiting
    cdef Visit[::1] visits

    @cython.locals(need=Py_ssize_t, top=Py_ssize_t, at=Py_ssize_t, parent=Py_ssize_t,
                   near=Py_ssize_t, number=Py_ssize_t)
    cdef bint has_room(self, Py_ssize_t offset) noexcept nogil

    cdef inline Py_ssize_t discover(self, Py_ssize_t cell) noexcept nogil

    @cython.locals(first=Py_ssize_t, at=Py_ssize_t, other=Py_ssize_t, same=Py_ssize_t,
                   crossed=Py_ssize_t, colour=int32_t, member=Visit)
    cdef void close_block(self, Py_ssize_t entry, Py_ssize_t child) noexcept nogil
