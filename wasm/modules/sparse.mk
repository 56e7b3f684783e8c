# SciPy's sparse matrices.
sparse_EXPORTS := sparse
HOT += values/sparse
