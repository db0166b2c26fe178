"""The largest classes as one still picture."""

import math
from collections.abc import Sequence
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from icone.analysis.variants.classes import Variant
from icone.analysis.variants.descriptors import NEEDED
from icone.analysis.variants.exhibit import SERIES_SIZE, Exhibit
from icone.analysis.variants.gallery import origins
from icone.analysis.variants.kinds import ANY_SENSOR, MOTOR, SENSOR
from icone.formats.svg.markup import printable

MOST_TILES = 12
COLUMNS = 3
_MARGIN, _HEAD, _CAPTION = 24, 56, 92
_INK, _SOFT = "#1f2630", "#667080"


def gallery_picture(
    title: str, variants: Sequence[Variant], exhibits: Sequence[Exhibit]
) -> Image.Image:
    tiles = list(zip(variants, exhibits, strict=True))[:MOST_TILES]
    columns, (width, height) = max(1, min(COLUMNS, len(tiles))), SERIES_SIZE
    across, down = width + _MARGIN, height + _CAPTION
    size = _MARGIN + columns * across, _MARGIN + _HEAD + math.ceil(len(tiles) / columns) * down
    picture = Image.new("RGB", size, "white")
    pen = ImageDraw.Draw(picture)

    def write(text: str, x: int, y: int, points: int, colour: str, room: int) -> None:
        font = ImageFont.truetype(
            Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"), points
        )
        text = " ".join(printable(text).split())[:200]
        while font.getlength(text) > room:
            text = text[:-2] + "…"
        pen.text((x, y), text, colour, font)

    title += f": the {len(tiles)} most common" * (len(tiles) < len(variants))
    write(title, _MARGIN, _MARGIN, 28, _INK, size[0] - 2 * _MARGIN)
    for place, (variant, shown) in enumerate(tiles):
        x, y = _MARGIN + place % columns * across, _MARGIN + _HEAD + place // columns * down
        picture.paste(shown.series, (x, y))
        write(_caption(variant), x, y + height + 8, 21, _INK, width)
        write(origins(variant), x, y + height + 38, 18, _SOFT, width)
    return picture


def _caption(variant: Variant) -> str:
    senses = variant.uses.get(ANY_SENSOR, 0) >= NEEDED
    sensors = ", ".join(variant.needs(SENSOR)) or ("mixed sensors" if senses else "no sensor")
    return f"{sensors} → {', '.join(variant.needs(MOTOR)) or 'mixed motors'}"
