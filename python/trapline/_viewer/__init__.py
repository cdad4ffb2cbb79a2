"""A record as a piece of HTML that steps through it.

Python draws every position, and the script only lays out the moves and swaps the pictures. The
record's own text travels as JSON in an attribute, and the script sets it only as text.
"""

import hashlib
import json
import operator
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from .._drawing.options import read_style
from .._errors import Error
from .._html import Html, page
from .._records import Record
from .frames import describe


def show(record: Record, ply: int, **style: Any) -> Html:
    """What `record.show()` returns."""
    last = record.game.ply
    if not -last - 1 <= operator.index(ply) <= last:
        raise Error(f"ply must be from {-last - 1} to {last}, not {ply}")
    data = describe(record, read_style(**style))
    data["ply"] = int(ply) % (last + 1)
    name, script = _element()
    # The data's double quotes are many, and need no escape between single ones.
    attribute = escape(json.dumps(data, separators=(",", ":")), quote=False).replace("'", "&#39;")
    # Where scripts do not run, as in a notebook that is not trusted, the record's text shows.
    return page(
        data["title"],
        f"<{name} data-record='{attribute}'><pre>{escape(record.text())}</pre></{name}>"
        f"<script>{script}</script>",
    )


@cache
def _element() -> tuple[str, str]:
    """The element's name, and the script that defines it."""
    script, css = ((files(__name__) / f"viewer.{it}").read_text("ascii") for it in ("js", "css"))
    # A notebook may hold the outputs of several versions, and each needs its own script.
    name = f"trapline-viewer-{hashlib.sha256((script + css).encode()).hexdigest()[:8]}"
    return (
        name,
        f"{{\nconst NAME = {json.dumps(name)};\nconst STYLE = {json.dumps(css)};\n{script}}}",
    )
