cimport cython


@cython.final
cdef class Stretches:
    cdef dict _through

    cpdef add(self, tuple path)
