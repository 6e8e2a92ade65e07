"""Rewriting a tile layer's data as CSV, whatever its encoding.

pytiled-parser reads neither the XML encoding nor Zstandard as installed, and it inflates without a limit.
"""

import base64
import re
import sys
import zlib
from xml.etree.ElementTree import Element

import numpy as np

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_TILE_BYTES = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32
_NOT_CSV = re.compile(r"[^0-9,\s]|[0-9]\s+[0-9]|[0-9]{11}|,\s*,|^,")


def as_csv(holder: Element, encoding: str, compression: str, count: int) -> str:
    """Return the tiles of a <data> or a <chunk>. Raises ValueError, with the cause, unless there are `count`."""
    text = (holder.text or "").strip()
    if encoding == "base64":
        data = _inflate(text, compression, count * _TILE_BYTES + 1)
        if len(data) != count * _TILE_BYTES:
            raise ValueError(f"its data is not the {count:,} tiles that its size says")
        return ",".join(map(str, np.frombuffer(data, "<u4").tolist()))
    if not encoding:
        text = ",".join(tile.get("gid", "0") for tile in holder.iter("tile"))
    elif encoding != "csv":
        raise ValueError(f"its encoding {encoding!r} is unknown")
    text = text.removesuffix(",")
    if wrong := _NOT_CSV.search(text):
        raise ValueError(f"its data has {wrong[0]!r} among the tiles' numbers")
    if (found := text.count(",") + 1 if text else 0) != count:
        raise ValueError(f"its data has {found:,} tiles, and its size says {count:,}")
    return text


def _inflate(text: str, compression: str, most_bytes: int) -> bytes:
    if compression not in ("", "zlib", "gzip", "zstd"):
        raise ValueError(f"its compression {compression!r} is unknown")
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
        if compression == "zstd":
            return zstd.ZstdDecompressor().decompress(data, most_bytes)
        return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(data, most_bytes) if compression else data
    except (ValueError, zlib.error, zstd.ZstdError) as error:
        raise ValueError(f"its base64 {compression or 'tile'} data is damaged ({error})") from None
