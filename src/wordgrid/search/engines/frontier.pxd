cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from wordgrid.bits cimport bit, count_bits, lowest_bit
from wordgrid.search.engines.slots cimport LENGTH_BITS, RANK_BITS, Slot, SlotTable

cdef enum:
    CELLS = 64
    BOARDS = 8  # one for each bit of an entry in `seen`
    EVERY_CELL = -1  # as a set: all bits
    UNFIT = -1
    UNFIT_CODE = 128  # of a tile that needs the sweep

cdef struct Branch:
    uint64_t link, free, moves

cdef struct Step:
    uint64_t letters, link, free, cell


@cython.final
cdef class Frontier:
    cdef SlotTable table
    cdef const Slot[::1] slots
    cdef const int64_t[::1] worth
    cdef const int64_t[:, ::1] moves
    cdef uint8_t[:, ::1] spelling
    cdef uint8_t[::1] seen
    cdef Branch[::1] branches
    cdef Step[::1] steps
    cdef uint64_t[::1] hits
    cdef public int64_t[::1] tally
    cdef Py_ssize_t boards, cells, height, width, chunks, hit_count
    cdef uint64_t long_tiles

    cdef uint32_t[CELLS] tile, code, board_bit
    cdef uint64_t[CELLS] neighbours, shape_neighbours, cells_of
    cdef int64_t[CELLS] cell_scores
    cdef int64_t[BOARDS] scores, ends
    cdef uint64_t[9][128] holding

    cdef void clear(self) noexcept nogil

    @cython.locals(cell=Py_ssize_t, at=Py_ssize_t, long_tiles=uint64_t, codes=uint32_t)
    cdef bint add(self, const uint32_t[::1] tiles, Py_ssize_t start, Py_ssize_t height,
                  Py_ssize_t width) noexcept nogil

    @cython.locals(row=Py_ssize_t, column=Py_ssize_t, near=uint64_t)
    cdef void reshape(self, Py_ssize_t height, Py_ssize_t width) noexcept nogil

    @cython.locals(live=Py_ssize_t, steps=Py_ssize_t, cell=Py_ssize_t)
    cdef Py_ssize_t run(self) noexcept nogil

    @cython.locals(steps=Py_ssize_t, first=Py_ssize_t)
    cdef Py_ssize_t spread(self, Py_ssize_t live, bint keep_steps) noexcept nogil

    @cython.locals(code=uint32_t)
    cdef bint put(self, Py_ssize_t cell, uint32_t tile) noexcept nogil

    cdef inline Py_ssize_t most_letters(self) noexcept nogil

    @cython.locals(chunk=Py_ssize_t, place=int64_t, at=int64_t)
    cdef inline void toggle(self, Py_ssize_t cell, uint32_t code) noexcept nogil

    @cython.locals(cell=Py_ssize_t, place=Py_ssize_t, at=Py_ssize_t, size=Py_ssize_t)
    cdef void index_letters(self) noexcept nogil

    @cython.locals(index=Py_ssize_t, kept=Py_ssize_t, cell=Py_ssize_t, low=uint64_t)
    cdef inline Py_ssize_t take_moves(self, Py_ssize_t first, Py_ssize_t live) noexcept nogil

    @cython.locals(index=Py_ssize_t, hit=Py_ssize_t, chunk=Py_ssize_t, step=Step, holding=uint64_t,
                   moves=uint64_t, low=uint64_t)
    cdef inline Py_ssize_t branch_out(self, Py_ssize_t first, Py_ssize_t count,
                                      Py_ssize_t live) noexcept nogil

    @cython.locals(at=Py_ssize_t, low=uint64_t)
    cdef inline Slot finish_tile(self, Py_ssize_t tile, Slot slot) noexcept nogil

    @cython.locals(index=Py_ssize_t, board=Py_ssize_t, cell=Py_ssize_t, total=int64_t)
    cdef void count_hits(self, uint64_t[::1] hits, uint8_t[::1] seen,
                         const int64_t[::1] worth) noexcept nogil

    @cython.locals(index=Py_ssize_t)
    cdef void tally_hits(self, uint64_t[::1] hits, uint8_t[::1] seen,
                         int64_t[::1] tally) noexcept nogil
