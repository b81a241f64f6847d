cimport cython
from libc.stdint cimport int32_t


@cython.final
cdef class Lines:
    cdef readonly Py_ssize_t size, longest
    cdef int32_t[::1] track, reach
    cdef int32_t[:, ::1] onward, position

    @cython.locals(position=Py_ssize_t, move=Py_ssize_t, cell=Py_ssize_t)
    cdef measure(self)

    @cython.locals(at=Py_ssize_t)
    cpdef tuple path(self, Py_ssize_t position, Py_ssize_t length)
