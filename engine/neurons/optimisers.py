"""Ways to turn slopes into a step downhill. Each moves the weights in place, and may spoil the gradient."""

import numpy as np

from notmagic.engine.arrays import Floats


class Descent:
    """weight = weight - rate × slope"""

    def __init__(self, weights: Floats, rate: float) -> None:
        self.weights, self.rate = weights, np.zeros((), weights.dtype)
        self.set_rate(rate)

    def set_rate(self, rate: float) -> None:
        self.full_rate = self.rate[()] = rate

    def step(self, gradient: Floats) -> None:
        np.subtract(self.weights, np.multiply(gradient, self.rate, gradient), self.weights)


class Adam(Descent):
    """Follows each weight's recent average slope, divided by how large its slopes usually are."""

    SHORT_MEMORY, LONG_MEMORY = 0.9, 0.999

    def __init__(self, weights: Floats, rate: float) -> None:
        super().__init__(weights, rate)
        self.steps = 0
        self.slopes, self.squares = np.zeros_like(weights), np.zeros_like(weights)  # fading sums
        self._short, self._long, self._tiny = (
            np.array(value, weights.dtype) for value in (self.SHORT_MEMORY, self.LONG_MEMORY, 3e-7)
        )

    def step(self, gradient: Floats) -> None:
        slopes, squares = self.slopes, self.squares
        np.add(np.multiply(slopes, self._short, slopes), gradient, slopes)
        np.add(np.multiply(squares, self._long, squares), np.square(gradient, gradient), squares)
        np.divide(slopes, np.add(np.sqrt(squares, gradient), self._tiny, gradient), gradient)
        # Dividing a fading sum by the total weight of its terms makes it an average.
        self.steps += 1
        short, long = self.SHORT_MEMORY, self.LONG_MEMORY
        weight_of_slopes, weight_of_squares = (1 - short**self.steps) / (1 - short), (1 - long**self.steps) / (1 - long)
        self.rate[()] = self.full_rate * weight_of_squares**0.5 / weight_of_slopes
        np.subtract(self.weights, np.multiply(gradient, self.rate, gradient), self.weights)
        if self.steps % 256 == 0:  # sums that have faded almost to nothing slow a processor badly
            slopes[np.abs(slopes) < 1e-20] = 0


OPTIMISERS: dict[str, type[Descent]] = {"descent": Descent, "adam": Adam}
