"""The picture beside a prefab's form."""

from textual import getters
from textual.containers import Container
from textual.content import Content

from tui_shmup.editor.document.document import Document
from tui_shmup.render.prefab_picture import COLLIDER_COLOUR, PATH_COLOUR, prefab_picture
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.widgets.field import FieldView


class PrefabPreview(Container):
    """Shows a prefab twice: as it looks, and below that with its collider and path, which could hide a small sprite."""

    app = getters.app(BaseApp)

    def __init__(self, document: Document, prefab: str) -> None:
        self.plain = FieldView()
        self.marked = FieldView()
        super().__init__(self.plain, self.marked)
        self._document = document
        self._prefab = prefab
        self.border_title = "Preview"
        self.border_subtitle = Content.assemble(
            ("collider", f"#{COLLIDER_COLOUR:06x}"), " ", ("path", f"#{PATH_COLOUR:06x}")
        )

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        for field in (self.plain, self.marked):
            if field.size.area and self._prefab in self._document.level.prefabs:
                field.show(
                    prefab_picture(self._document, self._prefab, field.size, self.app.look, marked=field is self.marked)
                )
