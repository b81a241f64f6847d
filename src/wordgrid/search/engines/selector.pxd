cimport cython
from libc.stdint cimport int64_t, uint32_t

from wordgrid.search.engines.frontier cimport UNFIT
from wordgrid.search.engines.rescorer cimport Rescorer


@cython.final
cdef class Climber:
    cdef readonly object encoder
    cdef object selector, deadline
    cdef readonly Rescorer rescorer
    cdef Py_ssize_t height, width

    @cython.locals(score=int64_t)
    cpdef int64_t start(self, const uint32_t[::1] tiles, Py_ssize_t width, deadline) except -1

    @cython.locals(score=int64_t)
    cpdef int64_t propose(self, const uint32_t[::1] tiles) except -1 nogil

    cdef void accept(self, const uint32_t[::1] tiles) noexcept nogil

    @cython.locals(scores=int64_t[:, ::1], cell=Py_ssize_t, other=Py_ssize_t)
    cpdef change_each(self, const uint32_t[::1] tiles, const uint32_t[::1] others)

    cdef int64_t solve(self, const uint32_t[::1] tiles) except -1
