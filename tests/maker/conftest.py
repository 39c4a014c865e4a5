from tests.support.outside import quiz  # noqa: F401
