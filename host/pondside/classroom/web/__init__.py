"""Serves the pages of `views` with aiohttp.

`visit`, `day`, `register` and `projector` offer the views as release 0.1 did, to programs that
were written for it. No page of ours uses them.
"""
