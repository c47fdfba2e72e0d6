"""Makes the sample height maps: 16-bit, and the same every time. Usage: make_samples.py FOLDER"""
import sys
from pathlib import Path

import numpy as np
from PIL import Image

Array = np.ndarray
SIDE = 512
Y, X = np.mgrid[:SIDE, :SIDE].astype(float)


def noise(seed: int, size: float, falloff: float = 2.0) -> Array:
    """Tiling noise of unit spread, with features up to `size` texels; a lower falloff is rougher."""
    frequency = np.hypot(np.fft.fftfreq(SIDE, 1)[:, None], np.fft.rfftfreq(SIDE, 1))
    spectrum = np.fft.rfft2(np.random.default_rng(seed).normal(size=(SIDE, SIDE)))
    field = np.fft.irfft2(spectrum / (1 + (frequency * size) ** 2) ** (falloff / 2))
    return (field - field.mean()) / field.std()


def ease(value: Array) -> Array:
    value = np.clip(value, 0, 1)
    return value * value * (3 - 2 * value)


def bricks() -> Array:
    x, y = X + 0.7 * noise(1, 30, 3), Y + 0.7 * noise(2, 30, 3)
    course = np.floor(y / 64).astype(int) % 8
    x = x + 64 * (course % 2)
    own = np.random.default_rng(3).normal(size=(3, 8, 4))[:, course, np.floor(x / 128).astype(int) % 4]
    u, v = x % 128 - 64, y % 64 - 32
    inset = 9 - np.hypot(np.maximum(np.abs(u) - 52, 0), np.maximum(np.abs(v) - 20, 0))
    chips = np.maximum(noise(4, 40, 2.5) - 0.9, 0)
    face = 0.75 + 0.05 * own[0] + 0.0008 * u * own[1] + 0.0015 * v * own[2] + 0.03 * noise(5, 50, 1.8)
    face -= 0.12 * ease(noise(6, 14, 3) - 2)
    mortar = 0.1 + 0.025 * noise(7, 8)
    return mortar + (face - mortar) * ease((inset - 4 * chips) / 6)


def stones() -> Array:
    random = np.random.default_rng(8)
    centres = (np.mgrid[:6, :6].reshape(2, -1).T + random.uniform(0.1, 0.9, (36, 2))) * SIDE / 6
    x, y = X + 3 * noise(9, 120, 4), Y + 3 * noise(10, 120, 4)
    dx, dy = ((axis[..., None] - centres[:, i] + SIDE / 2) % SIDE - SIDE / 2 for i, axis in enumerate([x, y]))
    distances = np.hypot(dx, dy)
    # A soft count of the neighbours that are nearly as close rounds each stone's corners.
    crowding = np.exp((distances.min(-1, keepdims=True) - distances) / 7).sum(-1) - 1
    inset = -7 * np.log(np.maximum(crowding, 1e-9)) - 3
    dome = 1 - np.exp(-np.maximum(inset, 0) / 16)
    stone = dome * (random.uniform(0.7, 1, 36)[distances.argmin(-1)] + 0.05 * noise(11, 90, 1.9))
    return np.logaddexp(stone * 40, (0.12 + 0.02 * noise(12, 9, 2.5)) * 40) / 40


def terrain() -> Array:
    """Ridges on a slope, which does not tile."""
    height, weight = np.zeros((SIDE, SIDE)), np.ones((SIDE, SIDE))
    for octave in range(6):
        ridge = np.exp(-np.hypot(noise(20 + octave, 260 / 2**octave, 6), 0.04 * 1.5**octave))
        height += weight * ridge * 0.45**octave
        weight = np.clip(weight * ridge * 1.6, 0, 1)
    return height * (0.35 + ease(1.1 - (X + Y) / (1.7 * SIDE))) + 0.9 * (1 - (X + Y) / (2 * SIDE))


def main() -> None:
    for make in [bricks, stones, terrain]:
        heights = make()
        codes = np.round((heights - heights.min()) / np.ptp(heights) * 65535).astype(np.uint16)
        Image.fromarray(codes).save(Path(sys.argv[1]) / f"{make.__name__}_height.png", optimize=True)


if __name__ == "__main__":
    main()
