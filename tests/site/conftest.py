import contextlib

import pytest

from testbed.site.visit import Visit
from tests.support.browser import browser, new_page  # noqa: F401
from tests.support.site import FileServer, site_with


@pytest.fixture
def server():
    with contextlib.closing(FileServer(site_with())) as files:
        yield files


@pytest.fixture
def visit(new_page, server):  # noqa: F811
    """Opens the table in a browser of its own, on a clock that only the test moves."""
    return lambda query="", **options: Visit.to(new_page, server.url + query, **options)
