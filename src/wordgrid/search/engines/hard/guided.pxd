cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from wordgrid.bits cimport bit, lowest_bit
from wordgrid.system.chance cimport SplitMix64
from wordgrid.search.engines.grid cimport Grid
from wordgrid.search.engines.hard.blocks cimport BlockBound
from wordgrid.search.engines.hard.trail cimport Trail

cdef enum:
    CLOSED = 2147483647  # the rank of a move that is illegal or has been tried

cdef struct Frame:
    int64_t entered
    int32_t offset, end, bounded, unused


@cython.final
cdef class Guided:
    cdef readonly object spelling
    cdef readonly bint exhausted
    cdef bint tight
    cdef readonly int64_t work
    cdef readonly Py_ssize_t furthest

    cdef Grid grid
    cdef Trail trail
    cdef BlockBound bound
    cdef SplitMix64 chance
    cdef Py_ssize_t length, next_start, fruitful
    cdef int64_t patience
    cdef const int64_t[::1] steps, sizes
    cdef int64_t[::1] starts
    cdef uint64_t[:, ::1] allowed
    cdef int32_t[:, ::1] ranks
    cdef Frame[::1] frames

    @cython.locals(last_use=int32_t[::1], seen=uint64_t[::1], offset=Py_ssize_t, word=Py_ssize_t,
                   bits=uint64_t, cell=Py_ssize_t)
    cdef last_uses(self)

    @cython.locals(word=Py_ssize_t, bits=uint64_t, cell=Py_ssize_t, count=Py_ssize_t, rank=int64_t)
    cpdef restart(self, Py_ssize_t offset)

    cpdef void forbid(self, Py_ssize_t offset, Py_ssize_t cell) noexcept nogil

    cdef inline bint allows(self, Py_ssize_t offset, Py_ssize_t cell) noexcept nogil

    cdef inline Py_ssize_t size_of(self, Py_ssize_t cell) noexcept nogil

    @cython.locals(found=bint)
    cpdef bint advance(self, int64_t work) noexcept

    @cython.locals(limit=int64_t, cell=Py_ssize_t, offset=Py_ssize_t, depth=Py_ssize_t)
    cdef bint search(self, int64_t work) noexcept nogil

    @cython.locals(move=Py_ssize_t, near=Py_ssize_t, end=Py_ssize_t)
    cdef void enter(self, Py_ssize_t offset, Py_ssize_t cell) noexcept nogil

    @cython.locals(move=Py_ssize_t, near=Py_ssize_t, end=Py_ssize_t, onward=int32_t)
    cdef int32_t rank(self, Py_ssize_t offset, Py_ssize_t cell) noexcept nogil

    @cython.locals(move=Py_ssize_t, best=Py_ssize_t, depth=Py_ssize_t)
    cdef Py_ssize_t take_move(self) noexcept nogil

    @cython.locals(due=bint)
    cdef bint out_of_room(self) noexcept nogil

    cdef void leave(self) noexcept nogil
