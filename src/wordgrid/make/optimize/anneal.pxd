cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from wordgrid.bits cimport lowest_bit
from wordgrid.chance cimport SplitMix64
from wordgrid.search.engines.selector cimport OneAtATime

cdef double HOT, COLD


@cython.final
cdef class Annealer:
    cdef readonly Py_ssize_t step, steps
    cdef readonly int64_t best
    cdef object faces
    cdef OneAtATime scorer
    cdef SplitMix64 chance
    cdef Py_ssize_t height, width, weakest
    cdef int64_t score
    cdef const int64_t[::1] places, pool, numbers
    cdef uint32_t[::1] laid_out
    cdef int64_t[::1] tiles, kept_scores
    cdef int64_t[:, ::1] kept

    cpdef advance(self, Py_ssize_t steps, int64_t target)

    @cython.locals(cell=Py_ssize_t, other=Py_ssize_t, score=int64_t)
    cdef int try_a_change(self) except -1 nogil

    @cython.locals(progress=double, luck=double, bits=uint64_t)
    cdef double tolerance(self) noexcept nogil

    @cython.locals(cell=Py_ssize_t)
    cdef int64_t evaluate(self) except -1 nogil

    @cython.locals(row=Py_ssize_t, cell=Py_ssize_t, same=bint)
    cdef void keep(self, int64_t score) noexcept nogil
