"""The learned picture reader: its drawings, its training, and its way from a picture to a board."""

import os
import threading

import numpy as np
import pytest

from tilefall.vision import fitting, signals
from tilefall.vision.geometry import project
from tilefall.vision.networks import Networks
from tilefall.vision.signals import Mishap
from training.reader import checkpoint
from training.reader.drawing import art
from training.reader.drawing.dice import Dice
from training.reader.drawing.pictures import draw


def missing(why):
    (pytest.fail if os.environ.get("TILEFALL_REQUIRE_TOOLS") == "1" else pytest.skip)(why)


@pytest.fixture
def fonts():
    if not art.is_installed():
        missing(f"the drawings need Debian's {', '.join(art.PACKAGES)}")


@pytest.fixture
def torch():
    return pytest.importorskip("torch", reason='training needs `pip install ".[train]"`')


def test_a_seed_gives_one_drawing(fonts):
    first = [draw(seed).image.tobytes() for seed in range(20)]
    again = [draw(seed).image.tobytes() for seed in reversed(range(20))]
    assert first == again[::-1]
    assert len(set(first)) == 20


def test_the_labels_of_a_view_fit_its_pixels(fonts, torch):
    """Through every crop, turn, tilt and mirror, tiles of one kind must look the most alike."""
    from training.reader.samples import choose_window, reader_view

    ratios = {}
    for seed in range(150):
        drawing, dice = draw(seed), Dice(seed)
        pixels, kinds, *_, fits = reader_view(drawing, choose_window(drawing, dice), dice)
        labels = kinds[kinds >= 0]
        if fits and len(labels) > 20 and np.ptp(labels):
            cells = pixels.reshape(len(kinds), signals.CELL, -1, signals.CELL, 4).swapaxes(1, 2)
            looks = cells[kinds >= 0][:, 4:-4:2, 4:-4:2].reshape(len(labels), -1).astype(float)
            gaps, is_akin = np.abs(looks[:, None] - looks).mean(axis=2), labels[:, None] == labels
            for case in drawing.mishaps or ["photograph" if drawing.is_photograph else "plain"]:
                ratios.setdefault(case, []).append(gaps[is_akin].mean() / gaps[~is_akin].mean())
    for case in "plain", "photograph", Mishap.CUT, Mishap.SIDEWAYS, Mishap.UPSIDE_DOWN:
        assert np.median(ratios[case]) < 0.6, case


def test_numpy_computes_what_pytorch_does(torch):
    from training.reader.networks import new_networks

    torch.manual_seed(0)
    trained = new_networks().requires_grad_(False)
    networks = Networks({name: each.numpy() for name, each in trained.state_dict().items()})
    pixels = np.random.default_rng(0).integers(0, 256, (64, 96, 4), np.uint8)
    inputs = torch.from_numpy(pixels @ signals.INPUT_MATRIX + signals.INPUT_OFFSET)[None]
    ours = networks.find(pixels), *networks.read(pixels)
    theirs = trained["finder"](inputs), *trained["reader"](inputs)
    for mine, expected in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(mine, expected[0], atol=1e-3)


@pytest.mark.parametrize(
    "lattice",
    [
        [[17.3, 0, 21], [0, 14.8, 9], [0, 0, 1]],
        [[17, -3, 60], [2.5, 16, 9], [0.012, -0.008, 1]],
    ],
    ids=["screenshot", "photograph"],
)
def test_a_lattice_is_found_from_noisy_phases(lattice):
    spots = (np.arange(70) + 0.5) * signals.STRIDE
    cells = project(np.linalg.inv(lattice), spots, spots[:, None])
    angles = 2 * np.pi * (cells + np.random.default_rng(0).normal(0, 0.05, cells.shape))
    odds = np.where(((cells > 0) & (cells < 12)).all(axis=0), 5, -5)
    phases = [wave(angle) for angle in angles for wave in (np.cos, np.sin)]
    found = np.stack([odds, *phases, 0 * odds, 0 * odds], axis=-1)

    fit = fitting.fits(fitting.tile_spots(found), most=1)[0]
    centers = project(np.linalg.inv(lattice) @ fit.lattice, *fit.cells + 0.5)
    assert centers.shape == (2, 144)
    np.testing.assert_allclose(centers, np.indices((12, 12)).reshape(2, -1) + 0.5, atol=0.05)


def test_training_goes_on_from_its_checkpoint(fonts, torch, tmp_path):
    from training.reader.train import train

    path, runs = tmp_path / "reader.npz", []
    for _ in range(2):
        train(path, budget=1, minutes=0.015, stop=threading.Event())
        runs.append(checkpoint.load(path))
    (before, first), (after, second) = runs
    assert second.minutes >= first.minutes + 0.015
    assert second.drawings > first.drawings > 0
    assert second.finder_samples > first.finder_samples > 0
    assert 0 < np.abs(after["finder.stem.weight"] - before["finder.stem.weight"]).max() < 0.01
    assert list(tmp_path.iterdir()) == [path]
