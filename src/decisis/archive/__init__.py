"""Which documents exist, which are the same, and which were withdrawn.

The daily job, Ray, the index and the review each keep their documents in a `store.Store`, and
`sync.sync` brings any of them up to date with the files.
"""
