"""Boards as SVG, for notebooks.

Many boards share one page and some viewers sanitise what they show, so a drawing uses only plain
shapes with presentation attributes: no ids, references, scripts or style sheets.
"""

from .board import board_svg

__all__ = ["board_svg"]
