from tests.server.club import club

__all__ = ["club"]
