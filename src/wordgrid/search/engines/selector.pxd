cimport cython
from libc.stdint cimport int64_t, uint32_t

from wordgrid.search.engines.frontier cimport UNFIT, Frontier


@cython.final
cdef class OneAtATime:
    cdef object selector, encoder, deadline
    cdef Frontier frontier

    @cython.locals(score=int64_t)
    cdef int64_t score(self, const uint32_t[::1] tiles, Py_ssize_t height,
                       Py_ssize_t width) except -1 nogil

    cdef int64_t solve(self, const uint32_t[::1] tiles, Py_ssize_t width) except -1
