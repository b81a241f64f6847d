cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t

from wordgrid.bits cimport bit, lowest_bit
from wordgrid.search.engines.frontier cimport CELLS, EVERY_CELL, UNFIT, Frontier
from wordgrid.search.engines.slots cimport LENGTH_BITS, RANK_BITS

cdef enum:
    PREFIXES_PER_CELL = 4096  # the richest 8×8 boards have under half as many
    MOST_PATHS = 65535  # so that a word's number has 16 bits

cdef struct Prefix:
    uint64_t letters, link, free

cdef struct Path:
    uint64_t cells
    uint32_t word, next

cdef struct Mark:
    uint16_t number, search


@cython.final
cdef class Rescorer:
    cdef Frontier frontier
    cdef Prefix[:, ::1] prefixes
    cdef Prefix[::1] near
    cdef Path[::1] paths
    cdef Mark[::1] marks
    cdef uint32_t[::1] buckets, first_path, doubled, doomed
    cdef uint64_t[::1] needs, touches, doomed_needs
    cdef int64_t[::1] points
    cdef Py_ssize_t path_count, words, doubled_count, searches, step_count
    cdef uint64_t changed
    cdef int64_t score
    cdef bint ready

    cdef uint32_t[CELLS] current, prefix_count, bucket_size
    cdef uint64_t[CELLS] entered_from

    @cython.locals(cell=Py_ssize_t, onward=uint64_t)
    cdef int64_t start(self, const uint32_t[::1] tiles, Py_ssize_t height,
                       Py_ssize_t width) noexcept nogil

    @cython.locals(cell=Py_ssize_t, at=Py_ssize_t, doomed=Py_ssize_t, score=int64_t)
    cdef int64_t propose(self, const uint32_t[::1] tiles) noexcept nogil

    @cython.locals(live=Py_ssize_t, cell=Py_ssize_t, at=Py_ssize_t, count=Py_ssize_t)
    cdef Py_ssize_t seed(self) noexcept nogil

    @cython.locals(count=Py_ssize_t, at=Py_ssize_t, source=Py_ssize_t, sources=uint64_t)
    cdef Py_ssize_t gather(self, Py_ssize_t cell) noexcept nogil

    @cython.locals(count=Py_ssize_t, at=Py_ssize_t)
    cdef Py_ssize_t doom(self) noexcept nogil

    @cython.locals(total=int64_t, number=Py_ssize_t)
    cdef int64_t surviving(self, uint64_t[::1] needs, int64_t[::1] points) noexcept nogil

    @cython.locals(total=int64_t, at=Py_ssize_t, rank=Py_ssize_t, search=uint16_t, is_new=int64_t)
    cdef int64_t gained(self, uint64_t[::1] hits, Mark[::1] marks) noexcept nogil

    @cython.locals(cell=Py_ssize_t)
    cdef bint accept(self) noexcept nogil

    @cython.locals(cell=Py_ssize_t, at=Py_ssize_t, kept=Py_ssize_t)
    cdef bint keep_prefixes(self) noexcept nogil

    @cython.locals(at=Py_ssize_t, kept=Py_ssize_t)
    cdef bint keep_paths(self) noexcept nogil

    @cython.locals(at=Py_ssize_t, words=Py_ssize_t, doubled=Py_ssize_t, number=Py_ssize_t,
                   score=int64_t, rank=Py_ssize_t)
    cdef void number_words(self) noexcept nogil

    @cython.locals(other=Py_ssize_t, at=Py_ssize_t, code=Py_ssize_t, count=Py_ssize_t,
                   index=Py_ssize_t, live=Py_ssize_t, codes=uint64_t, base=int64_t)
    cdef void each_tile(self, Py_ssize_t cell, const uint32_t[::1] tiles,
                        int64_t[::1] scores) noexcept nogil
