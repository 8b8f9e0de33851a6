import numpy as np
import pytest

from scanner import nets


@pytest.mark.parametrize("short_lived", [False, True])
def test_only_a_short_lived_process_drops_a_network_and_only_once(short_lived, monkeypatch):
    monkeypatch.setattr(nets, "_idle", {name: [] for name in nets._idle})
    monkeypatch.setattr(nets, "_to_take_over", set())
    picture = np.random.default_rng(0).random((4, 160, 160), np.float32)

    def missing():
        return [name for name, idle in nets._idle.items() if not idle]

    nets.preload(short_lived)
    first = nets.run("crossings", picture[:3])
    nets.run("lines", picture)
    assert missing() == ["crossings"] * short_lived
    assert np.array_equal(nets.run("crossings", picture[:3]), first)
    nets.run("lines", picture)
    assert missing() == []
