"""Fitting ViewNet to ratings, on vectors that are already computed."""

from dataclasses import dataclass

import numpy as np
import torch

from belvedere.models.prompts import TRAITS
from belvedere.models.viewnet import BRANCH_WIDTH, Inputs, ViewNet, prompted_viewnet

RATING_SPREAD = 0.4  # How far a rating strays from the truth: rounding alone gives 0.3.
ITERATIONS = 100


@dataclass(frozen=True)
class Fitted:
    net: ViewNet
    held_out: (
        np.ndarray
    )  # Each photo's score from a network that never saw its rating; NaN if there was none.
    backbone_weights: bytes | None = None


def starting_point(inputs: Inputs, with_pose: bool) -> ViewNet:
    posed_sites = np.unique(inputs.site_ids[~np.isnan(inputs.positions[:, 0])])
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        return prompted_viewnet(posed_sites if with_pose else ())


def fit(inputs: Inputs, ratings: np.ndarray, with_pose: bool) -> ViewNet:
    """Minimise the squared error plus each weight's squared distance from its start, in units of its spread.

    So a few ratings nudge the prompts, and thousands overrule them.
    """
    net, targets = starting_point(inputs, with_pose), torch.from_numpy(ratings).float()
    names, starts = zip(*((name, weights.detach()) for name, weights in net.named_parameters()), strict=True)
    spreads = list(map(_spread, names, starts))
    # Searching in units of the spreads takes far fewer steps than searching the weights themselves.
    moves = [torch.zeros_like(start, requires_grad=True) for start in starts]
    optimiser = torch.optim.LBFGS(moves, max_iter=ITERATIONS, history_size=10, line_search_fn="strong_wolfe")

    def weights() -> dict[str, torch.Tensor]:
        return {n: s + spread * m for n, s, spread, m in zip(names, starts, spreads, moves, strict=True)}

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        errors = (torch.func.functional_call(net, weights(), inputs) - targets) / RATING_SPREAD
        total = (errors.square().sum() + sum(move.square().sum() for move in moves)) / len(targets)
        total.backward()
        return total.detach()

    optimiser.step(loss)
    net.load_state_dict(weights())
    return net


def _spread(name: str, start: torch.Tensor) -> torch.Tensor:
    """How far ratings are expected to move each weight."""
    spare_units = torch.arange(len(TRAITS), BRANCH_WIDTH)
    if name.startswith("image."):
        # The prompted units keep their meaning. The spare ones can move a score by about a point.
        return torch.zeros_like(start).index_fill(0, spare_units, 8)
    if name == "head.weight":
        # People may care far more about a trait or a fault, or not at all. A spare unit's weight stays,
        # since raising it would be a cheap way round that unit's own spread.
        return 2 * start.abs().index_fill(1, spare_units, 0)
    return torch.ones_like(start)


def cross_validate(inputs: Inputs, ratings: np.ndarray, folds: np.ndarray, with_pose: bool) -> Fitted:
    """Hold out each fold in turn, and then fit every rating."""
    held_out = np.empty(len(ratings))
    for fold in np.unique(folds):
        held = folds == fold
        held_out[held] = fit(inputs[~held], ratings[~held], with_pose).score(inputs[held])
    return Fitted(fit(inputs, ratings, with_pose), held_out)
