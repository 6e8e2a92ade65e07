"""The picture beside a prefab's form."""

from textual import getters
from textual.containers import Container
from textual.content import Content

from tui_shmup.editor.document.document import Document
from tui_shmup.render.prefab_picture import COLLIDER_COLOUR, PATH_COLOUR, prefab_picture
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.widgets.field import FieldView


class PrefabPreview(Container):
    app = getters.app(BaseApp)

    def __init__(self, document: Document, prefab: str) -> None:
        self.field = FieldView()
        super().__init__(self.field)
        self._document = document
        self._prefab = prefab
        self.border_title = "Preview"
        self.border_subtitle = Content.assemble(
            ("collider", f"#{COLLIDER_COLOUR:06x}"), " ", ("path", f"#{PATH_COLOUR:06x}")
        )

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if self.size.area and self._prefab in self._document.level.prefabs:
            self.field.show(prefab_picture(self._document, self._prefab, *self.size, self.app.look))
