"""Reading the site's pages."""

import re


def unlinked(html):
    """A page without the links round names, so that a sentence is found whole, and its absence means something."""
    return re.sub(r'<a class="name" href="[^"]+">([^<]*)</a>', r"\1", html)
