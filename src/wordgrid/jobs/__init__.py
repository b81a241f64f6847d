"""One plain function for each thing that wordgrid does, from a request to a reply.

A request holds values, and declares its options. A reply has a `to_json`. The command line, `api`
and the library's `shortcuts` each turn their own input into a request, and call the same job.
"""
