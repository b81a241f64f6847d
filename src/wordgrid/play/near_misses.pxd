cimport cython

cdef list _ends(str text)


@cython.locals(shortest=Py_ssize_t, longest=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t)
cdef bint _are_one_apart(str one, str other) except -1
