cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

from wordgrid.bits cimport bit, lowest_bit

cdef enum:
    BLOCKERS = 14  # a failure with more than this is unlikely to come up again


@cython.final
cdef class Trail:
    cdef readonly Py_ssize_t depth
    cdef int32_t[::1] cell, depth_of
    cdef uint64_t[:, ::1] blamed
    cdef uint32_t[:, ::1] failures

    @cython.locals(word=Py_ssize_t)
    cdef void push(self, Py_ssize_t cell) noexcept nogil

    @cython.locals(word=Py_ssize_t)
    cdef void pop(self) noexcept nogil

    @cython.locals(depth=Py_ssize_t)
    cdef bint blocks(self, Py_ssize_t cell) noexcept nogil

    @cython.locals(key=uint64_t)
    cdef inline Py_ssize_t row_for(self, Py_ssize_t offset, Py_ssize_t cell) noexcept nogil

    @cython.locals(word=Py_ssize_t, bits=uint64_t, count=Py_ssize_t, depth=Py_ssize_t)
    cdef Py_ssize_t remember_failure(self, Py_ssize_t offset) noexcept nogil

    @cython.locals(at=Py_ssize_t, count=Py_ssize_t)
    cdef bint failed_before(self, Py_ssize_t offset, Py_ssize_t cell) noexcept nogil
