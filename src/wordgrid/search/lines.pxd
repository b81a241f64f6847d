cimport cython

from wordgrid.lexicon.graph cimport Graph
from wordgrid.search.grid cimport Grid


cpdef bytes _encoded(str word)


@cython.final
cdef class Lines:
    cdef readonly bytes text
    cdef Py_ssize_t step, height, count
    cdef object tile_starts

    @cython.locals(at=Py_ssize_t)
    cpdef tuple span(self, Py_ssize_t start, Py_ssize_t end)


@cython.locals(words=list, letters=Py_ssize_t)
cdef _share(Graph graph, Py_ssize_t rank)


@cython.locals(lines=Lines, words=list, at=Py_ssize_t, index=Py_ssize_t, start=Py_ssize_t,
               end=Py_ssize_t, repeats=Py_ssize_t)
cdef _scan(Grid grid, object group, dict found, object deadline)
