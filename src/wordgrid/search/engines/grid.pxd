cimport cython
from libc.stdint cimport int64_t, uint32_t


@cython.final
cdef class Grid:
    cdef readonly object tile_array, value_array, multiplier_array
    cdef readonly tuple tiles, offsets
    cdef readonly dict letter_counts
    cdef readonly Py_ssize_t height, width, stride, size, area, directions
    cdef readonly bint straight, plain, weighed

    cdef const uint32_t[::1] tile, tile_start, tile_letters, value, multiplier
    cdef const int64_t[::1] step

    cpdef tuple cell(self, Py_ssize_t index)

    cpdef Py_ssize_t index(self, cell) except -1

    @cython.locals(at=Py_ssize_t)
    cpdef tuple line(self, Py_ssize_t index, Py_ssize_t step, Py_ssize_t cells)

    @cython.locals(total=object, product=object)
    cpdef weight(self, path)
