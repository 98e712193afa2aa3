#!/usr/bin/env python3
"""Trains a small network to imitate a utility brain, and saves it beside this script.

Needs only NumPy. Exits with 1, and saves nothing, if the network agrees with too few decisions.
"""

import json
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Layer = tuple[Array, Array]  # Weights as [outputs, inputs], and biases.

WIDTHS = (4, 16, 16, 5)
STEPS = 30_000
BATCH = 256
LEARNING_RATE = 0.01
HELD_OUT = 100_000
LEAST_AGREEMENT = 0.95


def ramp(x: Array, start: float, end: float) -> Array:
    return np.clip((x - start) / (end - start), 0, 1)


def logistic(x: Array, middle: float, steepness: float) -> Array:
    return np.asarray(1 / (1 + np.exp(-steepness * (x - middle))))


def decide(situations: Array) -> NDArray[np.intp]:
    """The option that the utility brain takes in each situation."""
    health, hunger, fatigue, danger = situations.T
    fight = logistic(danger, 0.5, 12) * ramp(health, 0.2, 0.8)
    run = logistic(danger, 0.4, 10) * ramp(health, 0.7, 0.1)
    eat = 0.9 * hunger**2
    sleep = 0.8 * ramp(fatigue, 0.4, 1)
    stroll = np.full_like(health, 0.2)
    return np.asarray(np.argmax([fight, run, eat, sleep, stroll], axis=0))


def forward(layers: list[Layer], situations: Array) -> list[Array]:
    """The inputs of each layer, then the scores. All layers but the last end in a ReLU."""
    values = [situations]
    for index, (weights, biases) in enumerate(layers, start=1):
        sums = values[-1] @ weights.T + biases
        values.append(np.maximum(sums, 0) if index < len(layers) else sums)
    return values


def gradients(layers: list[Layer], situations: Array) -> list[Array]:
    """The slope of the cross-entropy with the brain's decisions, for each array of `layers`."""
    *inputs, scores = forward(layers, situations)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    wanted = np.eye(WIDTHS[-1])[decide(situations)]
    error = (odds / odds.sum(axis=1, keepdims=True) - wanted) / len(situations)
    slopes: list[Array] = []
    for (weights, _), taken in zip(reversed(layers), reversed(inputs)):
        slopes = [error.T @ taken, error.sum(axis=0), *slopes]
        error = (error @ weights) * (taken > 0)
    return slopes


def train(random: np.random.Generator) -> list[Layer]:
    """Adam, on fresh situations at every step, with a learning rate that falls to zero."""
    layers = [
        (random.normal(0, (2 / inputs) ** 0.5, (outputs, inputs)), np.zeros(outputs))
        for inputs, outputs in zip(WIDTHS, WIDTHS[1:])
    ]
    arrays = [array for layer in layers for array in layer]
    means = [np.zeros_like(array) for array in arrays]
    squares = [np.zeros_like(array) for array in arrays]
    for step in range(1, STEPS + 1):
        rate = LEARNING_RATE * (1 - step / STEPS) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        slopes = gradients(layers, random.random((BATCH, WIDTHS[0])))
        for array, slope, mean, square in zip(arrays, slopes, means, squares):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            array -= rate * mean / (np.sqrt(square) + 1e-8)
    return layers


def to_safetensors(layers: list[Layer]) -> bytes:
    """The file that PyTorch would save for Linear layers named fc1, fc2 and so on."""
    header = {}
    data = b""
    for index, layer in enumerate(layers, start=1):
        for role, array in zip(("weight", "bias"), layer):
            start = len(data)
            data += array.astype("<f4").tobytes()
            entry = {"dtype": "F32", "shape": array.shape, "data_offsets": [start, len(data)]}
            header[f"fc{index}.{role}"] = entry
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)
    return len(text).to_bytes(8, "little") + text + data


def main() -> int:
    random = np.random.default_rng(seed=1)
    held_out = random.random((HELD_OUT, WIDTHS[0]))
    layers = train(random)
    agreement = np.mean(forward(layers, held_out)[-1].argmax(axis=1) == decide(held_out))
    print(f"agreement on {HELD_OUT:,} held-out decisions: {agreement:.2%}")
    if agreement < LEAST_AGREEMENT:
        print(f"that is below {LEAST_AGREEMENT:.0%}, so nothing is saved", file=sys.stderr)
        return 1
    Path(__file__).with_name("weights.safetensors").write_bytes(to_safetensors(layers))
    return 0


if __name__ == "__main__":
    sys.exit(main())
