cimport cython
from libc.stdint cimport int32_t, int64_t


@cython.final
cdef class Beliefs:
    cdef object spelling, offsets, cells, pull, belief
    cdef const int64_t[::1] first_place, first_link
    cdef const int32_t[::1] source, target, back_before, back_after
    cdef double[::1] ahead, behind, arriving, leaving, through

    cdef weigh(self, const double[::1] pull)

    @cython.locals(turn=Py_ssize_t, link=Py_ssize_t, place=Py_ssize_t, scale=double, total=double,
                   flow=double, last=Py_ssize_t)
    cdef void weigh_walks(self, const double[::1] pull) noexcept nogil
