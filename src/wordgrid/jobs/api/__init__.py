"""The jobs as JSON, for callers who are not trusted with files, threads or unlimited input.

`routes` names each job, `schema` checks a body against its request, and `inputs` reads it within
the `limits`. There is no HTTP here.
"""
