cimport cython


@cython.locals(
    turns=int, at=Py_ssize_t, top=int, left=int, row=int, column=int, bottom=int, right=int
)
cdef int _turns(tuple path) except -1
