"""Host tools: emulate a table, flash one, and run a class."""

import pondside_fw  # noqa: F401  (it serves the moved names of both packages)
