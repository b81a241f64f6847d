cimport cython


@cython.locals(first_face=list, first_code=list, codes=list, texts=list, coded=list)
cpdef encode(tiles, code_of, any_letter=*)
