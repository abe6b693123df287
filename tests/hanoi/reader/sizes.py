import pytest


def sample_and_sweep(sample, sweep):
    """A test's two sizes: one for every run, and one for the sweeps."""
    return [
        pytest.param(sample, id="sample"),
        pytest.param(sweep, id="sweep", marks=pytest.mark.sweep),
    ]
