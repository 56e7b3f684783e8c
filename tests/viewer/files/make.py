"""Writes the pickles that the viewer's tests open, beside this file. Run it with tests/oracle/python."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

here = Path(__file__).parent

results = {
    "rate": np.float32(0.1),
    "counts": np.ma.array([1, 2_000_000, 3, 4], mask=[0, 1, 0, 0]),
    "graph": sparse.csr_matrix(([7.5], ([1], [2])), shape=(30, 30)),
}
np.save(here / "results.npy", results)
(here / "results.pkl").write_bytes(pickle.dumps(results, protocol=4))

when = pd.to_datetime(["2024-01-01 01:00", None])
frame = pd.DataFrame({"site": ["a", "b"], "when": when, "level": [1.5, 2]})
np.save(here / "records.npy", frame.to_records(index=False))
