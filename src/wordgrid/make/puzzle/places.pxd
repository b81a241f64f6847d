cimport cython
from libc.stdint cimport int32_t, int64_t

from wordgrid.make.puzzle.layout cimport Layout, Word
from wordgrid.make.puzzle.lines cimport Lines
from wordgrid.system.chance cimport SplitMix64

cdef int64_t SPREAD_CROSSING, SPREAD_BUSY_DIRECTION, SPREAD_CROWDING, SPREAD_BUSY_ZONE, SPREAD_CLASH
cdef int64_t MOST_CROSSINGS_REWARDED, TROUBLES_TO_GIVE_UP_CROSSING, MOST_TIMES_THE_CHANCE
cdef int64_t PACK_PUSHING_OUT, PACK_CROSSING, PACK_CROSSING_TOO_MANY, PACK_BUSY_DIRECTION
cdef int64_t PACK_OVERLAP, PACK_RETURNING, CHANCE, WORST


@cython.final
cdef class Places:
    cdef readonly Layout layout
    cdef readonly SplitMix64 chance
    cdef readonly bint bends
    cdef bint are_all_lines
    cdef int32_t[::1] track, starts, moves
    cdef int64_t[::1] wanted, busyness, zone_merits
    cdef Py_ssize_t count, length, best
    cdef int64_t best_merit, most_luck

    cdef allocate(self, Py_ssize_t count)

    @cython.locals(zone=Py_ssize_t, place=Py_ssize_t, per_cent=int64_t, for_a_crossing=int64_t)
    cpdef list spread(self, Word word)

    @cython.locals(merit=int64_t, crossings=int64_t, surroundings=int64_t, average=int64_t,
                   at=Py_ssize_t)
    cdef inline int64_t merit_spread(self, Py_ssize_t place, int64_t for_a_crossing) noexcept

    @cython.locals(place=Py_ssize_t, may_overlap=bint)
    cpdef list pack(self, Word word, int64_t most_crossings, bint overlaps)

    @cython.locals(merit=int64_t, crossings=int64_t, last_owners=int64_t, too_many=int64_t,
                   at=Py_ssize_t)
    cdef inline int64_t merit_packed(self, Py_ssize_t place, Word word, int64_t most_crossings,
                                     bint may_overlap) noexcept

    cdef void begin_choosing(self, int64_t most_luck) noexcept
    cdef inline bint is_hopeless(self, int64_t merit) noexcept
    cdef inline void consider(self, Py_ssize_t place, int64_t merit) noexcept

    @cython.locals(at=Py_ssize_t, in_the_way=list, met=list, other=Word)
    cdef list put(self, Word word, bint may_overlap)

    @cython.locals(at=Py_ssize_t, move=Py_ssize_t, fewest=int64_t, both_ways=bint)
    cdef gather(self, Word word)

    @cython.locals(count=Py_ssize_t, move=Py_ssize_t, cell=Py_ssize_t)
    cdef list_lines(self, bint only_reversible)

    @cython.locals(place=Py_ssize_t)
    cdef list_snakes(self, list paths)

    cdef inline Py_ssize_t cell(self, Py_ssize_t place, Py_ssize_t at) noexcept
    cdef inline bint crosses(self, Py_ssize_t place, Py_ssize_t at) noexcept
    cdef inline bint is_along(self, Py_ssize_t place, Py_ssize_t at) noexcept
    cdef inline bint clashes(self, Py_ssize_t place, Py_ssize_t at, bint may_overlap) noexcept

    @cython.locals(at=Py_ssize_t)
    cdef inline bint is_wholly_along(self, Py_ssize_t place) noexcept

    @cython.locals(at=Py_ssize_t)
    cdef inline bint is_last_place_of(self, Py_ssize_t place, Word word) noexcept
