cimport cython
from libc.stdint cimport int64_t

from wordgrid.make.puzzle.lines cimport Lines


@cython.final
cdef class Word:
    cdef readonly object entry
    cdef readonly tuple cells
    cdef readonly list letters
    cdef public int64_t troubles
    cdef int64_t rank, move, weight


@cython.final
cdef class Layout:
    cdef readonly object shape
    cdef readonly tuple moves
    cdef readonly Lines lines, around
    cdef readonly list words, owners, tiles
    cdef readonly dict placed
    cdef readonly int64_t crossings
    cdef int64_t[::1] uses, axis, letters, weights, signatures, crowding
    cdef int64_t[::1] zone, zone_sizes, zone_fills
    cdef int64_t[:, ::1] along

    @cython.locals(at=Py_ssize_t, cell=Py_ssize_t, tiles=tuple)
    cpdef put(self, Word word, tuple cells, Py_ssize_t move)

    @cython.locals(cell=Py_ssize_t, owners=list)
    cpdef lift(self, Word word)

    @cython.locals(cell=Py_ssize_t, move=Py_ssize_t)
    cdef count(self, Word word, int64_t change)

    @cython.locals(word=Word, at=Py_ssize_t)
    cpdef bint holds(self, tuple cells) except -1
