from wordgrid.search.engines.grid cimport Grid


cpdef match_on(Grid grid, str word, path, rules)

cpdef best_match(Grid grid, str word, rules, deadline)

cdef bint is_plain(Grid grid, str word) except -1

cdef _search(Grid grid, str word)

cdef _first_path(Grid grid, str word, deadline)

cdef _best_path(Grid grid, str word, deadline)
