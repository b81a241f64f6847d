cimport cython
from libc.stdint cimport int64_t, uint32_t


@cython.final
cdef class Grid:
    cdef readonly object board, tile_array
    cdef readonly tuple tiles, offsets
    cdef readonly Py_ssize_t stride, size, area, directions

    cdef const uint32_t[::1] tile
    cdef const int64_t[::1] step

    cpdef tuple cell(self, Py_ssize_t index)
