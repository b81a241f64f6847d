cimport cython
from libc.stdint cimport int64_t, uint8_t

cdef enum:
    MOST_WORK = 2000  # prizes looked at, for one question

cdef struct Prize:
    int64_t cell, extra, multiplier, last_use


@cython.final
cdef class Prospects:
    cdef uint8_t[::1] used
    cdef const int64_t[::1] base, cells_left
    cdef Prize[::1] prizes
    cdef Py_ssize_t stride, spelled, work
    cdef bint diagonal
    cdef double best

    cdef bint can_beat(self, double best, Py_ssize_t cell, Py_ssize_t spelled, double total,
                       double multiplier) noexcept nogil

    @cython.locals(at=Py_ssize_t, distance=Py_ssize_t, hopeful=bint)
    cdef bint tour(self, Py_ssize_t cell, Py_ssize_t steps, double total,
                   double multiplier) noexcept nogil

    @cython.locals(at=Py_ssize_t, extras=Py_ssize_t, triples=Py_ssize_t, doubles=Py_ssize_t)
    cdef double with_the_best_in_reach(self, Py_ssize_t cell, Py_ssize_t steps, double total,
                                       double multiplier) noexcept nogil

    @cython.locals(down=int64_t, across=int64_t)
    cdef inline Py_ssize_t distance_to(self, Prize prize, Py_ssize_t cell) noexcept nogil
