// A COO, a CSR and a BSC tensor, as fuzz_torch_sparse.c reads them.
export default [
  [0, 2, 2, 2, 3, 2, 2, 2, 0, 1, 2, 1, 1, 2, 2, 5, 6],
  [1, 3, 2, 2, 3, 1, 3, 1, 2, 1, 2, 0, 1, 2, 2, 0, 5, 6],
  [4, 1, 2, 2, 2, 1, 3, 1, 1, 3, 1, 2, 1, 0, 0, 1, 0, 5, 6],
].map((bytes) => Uint8Array.from(bytes));
