cimport cython
from libc.stdint cimport int32_t

from wordgrid.lexicon.graph cimport Graph
from wordgrid.make.puzzle.layout cimport Layout
from wordgrid.make.puzzle.lines cimport Lines


cpdef list strays(Layout layout, list tiles, object watched, bint bends)
cpdef list copies(Layout layout, list tiles, object watched, bint bends)


@cython.final
cdef class LineReader:
    cdef Graph graph
    cdef int32_t[::1] letter_of_code

    @cython.locals(first=Py_ssize_t, last=Py_ssize_t, node=Py_ssize_t)
    cpdef read(self, Lines lines, list tiles, set spans)

    @cython.locals(character=Py_UCS4, code=Py_ssize_t, letter=Py_ssize_t, edge=Py_ssize_t)
    cdef inline Py_ssize_t after(self, Py_ssize_t node, str tile) noexcept
