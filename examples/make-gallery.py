"""Writes gallery.npz, which has an array for each of the viewer's main views."""

from pathlib import Path

import numpy as np

random = np.random.default_rng(0)
y, x = np.mgrid[-1:1:96j, -1.75:1.75:168j]
ripples = sum(
    np.cos(16 * r) / (1 + 2 * r) for r in (np.hypot(x - 0.5, y - 0.1), np.hypot(x + 0.6, y + 0.2))
)
t = np.linspace(0, 1, 2000)
v, u = np.mgrid[-1:1:16j, -1:1:16j]
angles = np.linspace(0, np.pi, 24, endpoint=False)[:, None, None]
filters = np.exp(-3 * (u**2 + v**2)) * np.cos(7 * (u * np.cos(angles) + v * np.sin(angles)))
sun = np.exp(-9 * ((x - 0.6) ** 2 + (y - 0.2) ** 2))
sky = np.stack([0.5 + 0.4 * y + sun, 0.35 + 0.15 * y + sun, 0.55 - 0.2 * y + sun / 3], axis=-1)
sky[y > 0.5 + 0.15 * np.sin(3 * x)] = (0.1, 0.15, 0.25)

days = np.zeros(60, [("day", "M8[D]"), ("station", "U8"), ("rain_mm", "f4"), ("id", "i8")])
days["day"] = np.datetime64("2024-03-01") + np.arange(60)
days["station"] = random.choice(["north", "harbour", "summit"], 60)
days["rain_mm"] = random.gamma(1, 4, 60).round(1)
days["id"] = 2**62 + np.arange(60)

np.savez_compressed(
    Path(__file__).with_name("gallery.npz"),
    ripples=ripples.astype("f2"),
    chirp=(np.exp(-2 * t + 90j * t**2)).astype("c8"),
    sunset=(255 * sky.clip(0, 1)).astype("u1"),
    filters=filters.astype("f2"),
    rainfall=days,
    loss=(2 * np.exp(-6 * t[::5]) + random.gamma(2, 0.04, 400)).astype("f4"),
    learning_rate=3e-4,
)
