from tests.scanner.batch.conftest import batch, reads

__all__ = ["batch", "reads"]
