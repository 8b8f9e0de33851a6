import numpy as np

from scanner import nets


def test_a_preloaded_network_makes_room_for_the_next_only_once(monkeypatch):
    monkeypatch.setattr(nets, "_idle", {name: [] for name in nets._idle})
    monkeypatch.setattr(nets, "_preloaded", set())
    picture = np.random.default_rng(0).random((4, 160, 160), np.float32)

    def loaded():
        return {name for name, idle in nets._idle.items() if idle}

    nets.preload()
    first = nets.run("crossings", picture[:3])
    nets.run("lines", picture)
    assert loaded() == {"lines", "cells"}
    assert np.array_equal(nets.run("crossings", picture[:3]), first)
    nets.run("lines", picture)
    assert loaded() == {"crossings", "lines", "cells"}
