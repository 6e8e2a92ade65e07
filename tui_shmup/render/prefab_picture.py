"""One prefab alone, as the editor previews it."""

from dataclasses import replace

import numpy as np

from tui_shmup.content.schema.level import Placement
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.edits.items import ItemTransform, LevelItem
from tui_shmup.game.game import Game
from tui_shmup.render.art.appearances import appearances_of
from tui_shmup.render.output.cells import Cells
from tui_shmup.render.output.compose import cells_of
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import Material, pixel
from tui_shmup.render.raster.viewport import Viewport
from tui_shmup.render.renderer import Renderer

COLLIDER_COLOUR = 0x5AD1FF
PATH_COLOUR = 0x70FFB8
_LARGEST_SCALE = 9  # columns to a unit
_MARGIN = 0.4  # units


def prefab_picture(document: Document, name: str, size: tuple[int, int], look: Look, *, marked: bool) -> Cells:
    """Draw a prefab as large as fits in these columns and rows, with its collider and path if `marked`."""
    columns, rows = size
    blueprint = document.level.prefabs[name]
    alone = (Placement(blueprint, None, (0.0, 0.0)),)
    level = replace(document.level, actors=alone, arrivals=(), areas=(), cues=(), goal=None, backdrop=None)
    item = LevelItem(("actors", 0), {}, document.merged({"prefab": name}), ItemTransform(), {})
    path = np.array(blueprint.route.points if marked and blueprint.route else [(0.0, 0.0)])
    reach = appearances_of(level).by_blueprint[blueprint.index].reach * blueprint.spec.scale
    children = [child.at for child in blueprint.children]
    points = np.concatenate([item.outline, path, [(-reach, -reach), (reach, reach), *children]])
    low, high = points.min(axis=0) - _MARGIN, points.max(axis=0) + _MARGIN
    scale = min(_LARGEST_SCALE, *((columns, 2 * rows) / (high - low)).tolist())
    x, y = ((low + high) / 2).tolist()

    renderer = Renderer(Game(level), look)
    canvas = renderer.paint(Viewport(columns, rows, (x, y), scale).with_cell(look.cell))
    renderer.close()
    if len(path) > 1:
        canvas.lines(path[:-1], path[1:], pixel(PATH_COLOUR, Material.MARK))
    if marked and item.shape:
        canvas.outline(item.outline, pixel(COLLIDER_COLOUR, Material.MARK))
    return cells_of(canvas, look)
