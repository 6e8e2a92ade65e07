"""Upright rectangles."""

from typing import NamedTuple

from tui_shmup.geometry.arrays import Floats

_FEW_BOXES = 60  # are quicker to search one by one


class Bounds(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


class BoxList:
    """Rectangles to search for those in a region."""

    def __init__(self, boxes: Floats) -> None:
        """`boxes` is (4, n): the left, bottom, right and top of each."""
        self._boxes = boxes
        self._few = list(enumerate(boxes.T.tolist())) if boxes.shape[1] <= _FEW_BOXES else None

    def overlapping(self, left: float, bottom: float, right: float, top: float) -> list[int]:
        """List the indexes of the rectangles that overlap or touch a region, in order."""
        if self._few is not None:
            return [
                i for i, box in self._few if box[1] <= top and box[3] >= bottom and box[0] <= right and box[2] >= left
            ]
        boxes = self._boxes
        near = (boxes[1] <= top) & (boxes[3] >= bottom) & (boxes[0] <= right) & (boxes[2] >= left)
        indexes: list[int] = near.nonzero()[0].tolist()
        return indexes
