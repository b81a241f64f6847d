cimport cython

from wordgrid.lexicon.graph cimport Graph
from wordgrid.search.engines.grid cimport Grid
from wordgrid.search.engines.line_texts cimport LineText


@cython.locals(words=list, letters=Py_ssize_t)
cdef _share(Graph graph, Py_ssize_t rank)


@cython.locals(lines=LineText, words=list, at=Py_ssize_t, index=Py_ssize_t, start=Py_ssize_t,
               end=Py_ssize_t, repeats=Py_ssize_t)
cdef _scan(Grid grid, object group, dict found, object deadline)
