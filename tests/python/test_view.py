"""View's inputs, read back through its own messages by the library that the viewer uses."""

import io
import json
import os
import re
import subprocess
import tempfile
import tracemalloc
import unittest
from pathlib import Path

import ml_dtypes
import numpy as np
import pandas as pd
import scipy.sparse
import torch
from npy_wasm import View
from npy_wasm._options import RULES

ROOT = Path(__file__).parents[2]


def ask(view, **request):
    """Sends a message as the front end does, and returns the reply and its buffers."""
    replies = []
    view.send = lambda content, buffers=(): replies.append((content, buffers))
    view._handle_custom_msg({"id": "a", **request}, [])
    [reply] = replies
    return reply


def content(view):
    half = view.size // 2
    ranges = [(0, half), (half, view.size)]
    return b"".join(ask(view, start=start, end=end)[1][0] for start, end in ranges)


def shown(source):
    command = ["node", ROOT / "tests/python/read.js"]
    return json.loads(subprocess.check_output(command, input=content(View(source))))


def loaded(source):
    return np.load(io.BytesIO(content(View(source))))


class Values(unittest.TestCase):
    def test_an_array_is_shown_as_it_was(self):
        array = np.arange(6.0).reshape(2, 3).T
        view = View(array)
        array[:] = 0
        self.assertEqual(np.load(io.BytesIO(content(view))).tolist(), [[0, 3], [1, 4], [2, 5]])

    def test_any_key(self):
        keys = ["file", 0, "0", "allow_pickle", ("a", 1), None, "", "a/b", "x.npy", "a\0b"]
        keys += ["\ud800", "__MACOSX/a", ".DS_Store", "0 (2)"]
        names = ["file", "0", "0 (2)", "allow_pickle", "('a', 1)", "None", "", "a/b", "x.npy"]
        names += [r"a\u0000b", r"\ud800", r"__MACOSX\u002fa", ".DS_Store", "0 (2) (2)"]
        self.assertEqual(
            shown({key: np.uint8(i) for i, key in enumerate(keys)}),
            {name: ["uint8", i] for i, name in enumerate(names)},
        )

    def test_nested_containers_have_dotted_names(self):
        layer = torch.nn.Linear(1, 1, bias=False)
        torch.nn.init.ones_(layer.weight)
        source = {"model": layer, "state": [{"lr": 0.5}, np.ones(1)], "ragged": [[1.5], [2.0, 3]]}
        self.assertEqual(
            shown(source | {"list": [[1.0, 2]], "seed": None, "call": len}),
            {
                "model.weight": ["float32", [[1]]],
                "state.0.lr": ["float64", 0.5],
                "state.1": ["float64", [1]],
                "ragged.0": ["float64", [1.5]],
                "ragged.1": ["float64", [2, 3]],
                "list": ["float64", [[1, 2]]],
                "seed": ["U4", "None"],
                "call": ["U23", "<built-in function len>"],
            },
        )

    def test_tensors_and_small_floats(self):
        values = [[0.5, -2], [0, 3]]
        tensor = torch.tensor(values, requires_grad=True)
        arrays = {
            "grad": tensor,
            "bfloat16": tensor.T.contiguous().bfloat16().T,
            "float8": tensor.to(torch.float8_e4m3fn),
            "sparse": tensor.detach().to_sparse(),
            "ml_bfloat16": np.array(values, ml_dtypes.bfloat16),
            "ml_float8": np.array(values, ml_dtypes.float8_e4m3fn),
        }
        self.assertEqual(
            shown(arrays),
            {name: ["bfloat16" if "bf" in name else "float32", values] for name in arrays},
        )
        self.assertEqual(loaded(torch.tensor([1j]).conj()).tolist(), [-1j])

    def test_hidden_values_are_not_sent(self):
        hide = lambda values, dtype: np.ma.array(np.array(values, dtype), mask=[0, 1])
        records = np.ma.array([(1, 2.0), (3, 4.0)], "i4,f4", mask=[(0, 1), (0, 0)])
        self.assertEqual(
            shown(
                {
                    "floats": hide([1, 1e20], "f4"),
                    "integers": hide([1, -999], "i2"),
                    "large": hide([2**60 + 1, 5], "i8"),
                    "text": hide(["a", "secret"], str),
                    "whole": np.ma.array([1, 2], "u1"),
                    "list": [hide([1, 2], "f8")],
                }
            ),
            {
                "floats": ["float32", [1, "NaN"]],
                "integers": ["float64", [1, "NaN"]],
                "large": ["object", [str(2**60 + 1), None]],
                "text": ["object", ["a", None]],
                "whole": ["uint8", [1, 2]],
                "list.0": ["float64", [1, "NaN"]],
            },
        )
        self.assertEqual(str(loaded(records).tolist()), "[(1, nan), (3, 4.0)]")
        self.assertTrue(np.isnat(loaded(hide([1, 2], "M8[D]"))[1]))
        self.assertTrue(np.isnan(loaded(np.ma.masked)))

    def test_a_frame_is_records(self):
        frame = pd.DataFrame(
            {
                0: [0.5, 1.5],
                "site": ["a", "bé"],
                "n": pd.array([1, None], "Int32"),
                "kind": pd.Categorical(["x", "y"]),
                "utc": pd.to_datetime(["2024-01-01", "2024-01-02"], utc=True),
            },
            index=pd.to_datetime(["2020-01-01", None]),
        )
        records = loaded(pd.concat([frame, frame[[0]]], axis=1))
        self.assertEqual(records.dtype.names, ("index", "0", "site", "n", "kind", "utc", "0 (2)"))
        self.assertEqual(
            records["index"].astype("M8[D]").astype(str).tolist(), ["2020-01-01", "NaT"]
        )
        self.assertEqual(
            str(records.tolist()[1][1:]), "(1.5, 'bé', nan, 'y', '2024-01-02 00:00:00+00:00', 1.5)"
        )
        self.assertEqual(loaded(frame.reset_index(drop=True)[["site"]]).dtype.names, ("site",))
        self.assertEqual(
            loaded(frame.groupby(["site", "kind"])[0].sum()).tolist()[0], ("a", "x", 0.5)
        )

    def test_one_long_text_does_not_widen_every_row(self):
        frame = pd.DataFrame({"text": ["a"] * 10_000 + ["b" * 100_000]})
        self.assertLess(View(frame).size, 1_000_000)

    def test_a_sparse_matrix(self):
        file = io.BytesIO(content(View(scipy.sparse.lil_array(np.eye(2)))))
        self.assertEqual(scipy.sparse.load_npz(file).toarray().tolist(), [[1, 0], [0, 1]])

    def test_what_cannot_be_shown_raises(self):
        self.assertRaisesRegex(TypeError, "not object", View, object())
        self.assertRaisesRegex(ValueError, "no arrays", View, {})


class Options(unittest.TestCase):
    def test_wrong_options_raise(self):
        self.assertRaisesRegex(TypeError, "no option 'hieght'", View, [1], hieght=1)
        for option in [{"height": "1"}, {"height": 0}, {"theme": "blue"}, {"read": {"a": len}}]:
            self.assertRaisesRegex(ValueError, "must be", View, [1], **option)
        self.assertRaisesRegex(KeyError, "no array named 'y'", View, {"x": 1}, name="y")
        view = View([1], height=300, name=None)
        self.assertRaises(ValueError, setattr, view, "options", {"height": -1})
        self.assertEqual(view.options, {"height": 300})

    def test_they_are_the_viewers(self):
        types = (ROOT / "js/viewer/index.d.ts").read_text()
        [declared] = re.findall(r"(?s)interface ViewOptions \{(.*?)\n\}", types)
        self.assertEqual(set(re.findall(r"(?m)^  (\w+)\?:", declared)), set(RULES))


class Paths(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())) / "model"
        self.folder.mkdir()

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).write_text(text)

    def names(self, name):
        return [file["name"] for file in View(self.folder / name).files]

    def test_a_folder(self):
        for name in ["vae", ".git"]:
            (self.folder / name).mkdir()
        self.write({"b.npy": "bbb", "a.npy": "aaaa", ".secret": "", "vae/c": "", ".git/d": ""})
        view = View(self.folder)
        self.assertEqual(view.options, {"label": "model"})
        self.assertEqual(self.names(""), ["model/a.npy", "model/b.npy", "model/vae/c"])
        self.assertEqual(ask(view, file=1, start=1, end=3), ({"id": "a"}, [b"bb"]))

    def test_a_file_brings_the_rest_of_its_model_and_nothing_else(self):
        shards = {"w": "./one.safetensors", "x": "../outside", "y": str(self.folder / "other")}
        parts = ["m-00001-of-00002.gguf", "m-00002-of-00002.gguf"]
        self.write(dict.fromkeys(["one.safetensors", "../outside", "other", "weights", *parts], ""))
        self.write({"m.index.json": json.dumps({"weight_map": shards})})
        self.write({"m.onnx": "\n\x08location\x12\x07weights\n\x06offset"})
        self.assertEqual(self.names("m.index.json"), ["m.index.json", "one.safetensors"])
        self.assertEqual(self.names("m.onnx"), ["m.onnx", "weights"])
        self.assertEqual(sorted(self.names(parts[1])), parts)
        self.assertEqual(self.names("other"), ["other"])

    def test_a_missing_path_raises(self):
        self.assertRaises(FileNotFoundError, View, self.folder / "missing.npy")
        self.assertRaisesRegex(FileNotFoundError, "no files", View, self.folder)

    def test_a_replaced_file_is_announced_and_not_mixed_with_the_old(self):
        self.write({"a.npy": "old", "new": "newer"})
        view = View(self.folder / "a.npy")
        os.replace(self.folder / "new", self.folder / "a.npy")
        self.assertEqual(ask(view, start=0, end=3), ({"id": "a", "error": "a.npy has changed"}, ()))
        self.assertEqual(content(view), b"newer")

    def test_a_mapped_array_is_not_copied(self):
        array = np.arange(2_000_000).reshape(1000, 2000).T
        np.save(self.folder / "a.npy", array)
        mapped = np.load(self.folder / "a.npy", mmap_mode="r")
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        View(mapped)
        self.assertLess(tracemalloc.get_traced_memory()[1], array.nbytes / 2)
        np.testing.assert_array_equal(loaded(mapped), array)
