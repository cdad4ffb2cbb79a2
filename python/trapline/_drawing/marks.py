"""Marks on single squares. Each keeps to the edge or a corner, clear of the animal."""

FROZEN = (
    '<g transform="translate(-32 -32)" stroke="#fff">'
    '<circle r="16" fill="#1593d1" stroke-width="2"/>'
    '<path d="M0-11V11M-9.5-5.5l19 11m0-11-19 11" stroke-width="3.2"/></g>'
)

CAPTURE = (
    '<g transform="translate(32 -32)">'
    '<path d="M-9-9 9 9M9-9-9 9" stroke="#fff" stroke-width="14"/>'
    '<path d="M-9-9 9 9M9-9-9 9" stroke="#e0141e" stroke-width="7"/></g>'
)


def wash(colour: str) -> str:
    """Tint a square."""
    return f'<path d="M-50-50H50V50H-50z" fill="{colour}" opacity=".38"/>'


def highlight(colour: str) -> str:
    """Outline a square."""
    return (
        f'<rect x="-49" y="-49" width="98" height="98" fill="{colour}" fill-opacity=".16"'
        f' stroke="{colour}" stroke-width="7"/>'
    )
