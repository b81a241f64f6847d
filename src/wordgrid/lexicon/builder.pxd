cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t


@cython.final
cdef class GraphBuilder:
    cdef str previous
    cdef Py_ssize_t nodes, pending
    cdef uint32_t[::1] first, letter, target, register
    cdef uint32_t[::1] open_first, open_letter, open_target
    cdef uint8_t[::1] final, open_final

    @cython.locals(shared=Py_ssize_t, depth=Py_ssize_t, last=Py_ssize_t)
    cpdef add(self, str word)

    @cython.locals(depth=Py_ssize_t)
    cdef int close_below(self, Py_ssize_t kept) except -1

    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, at=Py_ssize_t)
    cdef Py_ssize_t close(self, Py_ssize_t depth) except -1

    @cython.locals(code=uint64_t, edge=Py_ssize_t, slot=Py_ssize_t)
    cdef Py_ssize_t slot_for(self, Py_ssize_t node) noexcept

    @cython.locals(at=Py_ssize_t, mine=Py_ssize_t, theirs=Py_ssize_t, count=Py_ssize_t)
    cdef bint same(self, Py_ssize_t node, Py_ssize_t other) noexcept

    @cython.locals(node=Py_ssize_t)
    cdef int grow_nodes(self) except -1
