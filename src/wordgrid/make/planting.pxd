cimport cython

from wordgrid.system.chance cimport SplitMix64


@cython.final
cdef class Planter:
    cdef readonly object shape, rules, dice
    cdef readonly dict kept
    cdef list _faces, _known
    cdef dict _tiles, _first_letters, _known_pieces
    cdef Py_ssize_t _longest_tile

    @cython.locals(planted=dict, word=str, path=list, at=Py_ssize_t, courses=list)
    cpdef attempt(self, words, SplitMix64 chance, near=*)

    cdef list _ahead(self, list path, list course)
    cdef list _steps(self, str word, Py_ssize_t at, list cells, dict planted, list fresh)
    cdef list _pieces(self, str word, Py_ssize_t at)

    @cython.locals(first_letters=str)
    cdef list _fit(self, list tiles, str word, Py_ssize_t at)


cdef _any_of(list options, SplitMix64 chance)
