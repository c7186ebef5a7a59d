from tests.fake_services import server

__all__ = ["server"]
