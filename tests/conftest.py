import pytest


@pytest.fixture(scope="session", autouse=True)
def own_ledger(tmp_path_factory):
    """What the tests write is kept out of the user's ledger of outputs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield
