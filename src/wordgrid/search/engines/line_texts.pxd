cimport cython


cpdef bytes encoded(str word)


@cython.final
cdef class LineText:
    cdef readonly bytes text
    cdef Py_ssize_t step, height, count
    cdef object tile_starts

    @cython.locals(at=Py_ssize_t)
    cpdef tuple span(self, Py_ssize_t start, Py_ssize_t end)
