"""Serves the pages of `views` with aiohttp.

`visit`, `day`, `register` and `projector` offer the views as release 0.1 did, to programs that
were written for it. Nothing of ours uses them.
"""
