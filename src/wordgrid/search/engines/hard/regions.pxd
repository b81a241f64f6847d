cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t


@cython.locals(labels=int32_t[::1], waiting=int32_t[::1], count=int32_t, top=Py_ssize_t,
               seed=Py_ssize_t, cell=Py_ssize_t, link=Py_ssize_t, near=Py_ssize_t)
cdef _label(const uint8_t[::1] inside, const int64_t[::1] links)
