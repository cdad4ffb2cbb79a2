"""The type of a viewer."""

from html import escape


class Html(str):
    """The text of a web page that needs no other file. A notebook shows it as the page."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return self.partition("<body>")[2]

    def __repr__(self) -> str:
        return f"<Html of {len(self):,} characters, for a notebook or a file>"


def page(title: str, body: str) -> Html:
    """A page in ASCII, so that any encoding stores it whole."""
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    text = f"<!doctype html>{head}<title>{escape(title)}</title><body>{body}"
    return Html(text.encode("ascii", "xmlcharrefreplace").decode())
