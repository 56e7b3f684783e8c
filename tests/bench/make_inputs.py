"""make_inputs.py FOLDER SEED: the benchmark's arrays, saved as NumPy users save them."""

import os
import sys

import ml_dtypes
import numpy as np
import safetensors.numpy
import scipy.ndimage
import scipy.sparse

folder, seed = sys.argv[1], int(sys.argv[2])
rng = np.random.default_rng(seed)


def side(length):
    """Another seed gives other shapes too, so that nothing can be tuned to them."""
    return int(length * rng.uniform(0.9, 1.1))


def path(name):
    return os.path.join(folder, name)


def blurred(shape, radius):
    field = scipy.ndimage.gaussian_filter(rng.normal(size=shape), radius)
    return field / field.std()


weights = (rng.normal(size=(side(2048), side(2048))) * 0.02).astype("f4")
scene = np.stack([blurred((1400, 1400), 12) for _ in range(3)], -1)
kinds = {
    "float32": weights,
    "float16": weights.astype("f2"),
    "bfloat16": weights.astype(ml_dtypes.bfloat16),
    "relu": np.maximum(rng.normal(size=(side(1500), 1500)), 0).astype("f4"),
    "field": blurred((side(1000), side(1000)), 20),
    "image": (scene * 40 + 128 + rng.normal(size=scene.shape) * 4).clip(0, 255).astype("u1"),
    "mask": blurred((side(2800), side(2800)), 6) > 0.5,
    "tokens": rng.permutation(50000)[rng.zipf(1.15, side(1_000_000)) % 50000],
    "labels": (blurred((side(1400), 1400), 15) * 2 + 8).astype("i4"),
    "dropout": rng.random((side(2800), 2800)) < 0.1,
}
for name, array in kinds.items():
    np.save(path(name), array)
    np.savez_compressed(path(f"{name}.deflated"), a=array)

large = np.concatenate([weights] * 4) * rng.uniform(0.5, 2, (4 * len(weights), 1)).astype("f4")
np.save(path("large"), large)
np.savez_compressed(path("large.deflated"), a=large)
np.save(path("small"), rng.normal(size=(3, 6)).astype("f4"))
np.save(path("big-endian"), weights.astype(">f4"))
np.save(path("fortran"), np.asfortranarray(weights))
np.save(path("fortran-image"), np.asfortranarray(kinds["image"]))

layers = {f"layer{i}.weight": part for i, part in enumerate(np.array_split(large[::2], 12))}
np.savez(path("layers"), **layers)
np.savez_compressed(path("layers.deflated"), **layers)
safetensors.numpy.save_file(layers, path("layers.safetensors"))
sparse = scipy.sparse.random_array((side(3000), 3000), density=0.02, dtype="f4", rng=rng)
scipy.sparse.save_npz(path("sparse"), sparse.tocsr())
tiny = {f"step_{i}": rng.normal(size=rng.integers(2, 30)).astype("f4") for i in range(2000)}
np.savez(path("tiny"), **tiny)
np.savez_compressed(path("tiny.deflated"), **tiny)

words = np.array(
    ["".join(rng.choice(list("etaoinshrdlué"), rng.integers(3, 13))) for _ in range(90000)]
)
np.save(path("strings"), words[rng.integers(len(words), size=1_000_000)])
np.save(path("dict"), {word: i for i, word in enumerate(words.tolist())})
records = np.zeros(1_000_000, [("id", "i8"), ("x", "f4"), ("y", "f8"), ("tag", "S4")])
records["y"] = rng.normal(size=len(records))
np.save(path("records"), records)
