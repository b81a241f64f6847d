cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from wordgrid.bits cimport bit, count_bits

cdef enum:
    SHARED_BIT = 63  # in a node's mask, the 64th letter and all later ones share this bit


@cython.final
cdef class Graph:
    cdef readonly str alphabet
    cdef readonly dict letter_ids
    cdef readonly tuple arrays
    cdef readonly Py_ssize_t root, word_count, longest, byte_size
    cdef readonly int64_t trie_nodes

    cdef const uint32_t[::1] first, letter, target
    cdef const uint8_t[::1] final
    cdef uint32_t[::1] skipped, words_below
    cdef uint64_t[::1] mask

    @cython.locals(depth=uint32_t[::1], unfolded=int64_t[::1], node=Py_ssize_t, edge=Py_ssize_t,
                   letter=Py_ssize_t, words=int64_t)
    cdef int check_and_count(self) except -1

    @cython.locals(own=uint64_t, low=Py_ssize_t, high=Py_ssize_t)
    cdef Py_ssize_t edge(self, Py_ssize_t node, Py_ssize_t letter) noexcept nogil

    @cython.locals(node=Py_ssize_t)
    cpdef Py_ssize_t node_after(self, str prefix) except -2

    @cython.locals(node=Py_ssize_t, low=Py_ssize_t, high=Py_ssize_t)
    cpdef str word_at(self, Py_ssize_t rank)
