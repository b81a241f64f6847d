cimport cython

from wordgrid.make.puzzle.layout cimport Layout
from wordgrid.system.chance cimport SplitMix64


@cython.locals(size=Py_ssize_t, cell=Py_ssize_t, at=Py_ssize_t, attempt=Py_ssize_t,
               each=Py_ssize_t)
cpdef list snakes(Layout layout, list letters, SplitMix64 chance)

@cython.locals(move=Py_ssize_t, start=Py_ssize_t)
cpdef Py_ssize_t first_move(Layout layout, list path) except -1

@cython.locals(last=Py_ssize_t, letter=Py_ssize_t, move=Py_ssize_t, cell=Py_ssize_t)
cdef list _grown(Layout layout, list path, list letters, SplitMix64 chance)

cdef bint _turns(Layout layout, list path) except -1
