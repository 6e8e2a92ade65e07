"""What each key of a level file means: the docstring under its field.

Python drops those docstrings, so they are read from the source when first asked for. Loading a level never asks.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise


def description_of(table: type, key: str) -> str:
    """Return the description of a table's key, on one line. It is empty if the field has no docstring."""
    for base in table.__mro__:
        if getattr(base, "__struct_fields__", None) and (
            found := _docstrings(base.__module__).get((base.__name__, key))
        ):
            return found
    return ""


@cache
def _docstrings(module: str) -> dict[tuple[str, str], str]:
    """Collect the docstrings of a module's fields, by class and field."""
    found = {}
    for table in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(table, ast.ClassDef):
            for statements in pairwise(table.body):
                match statements:
                    case ast.AnnAssign(target=ast.Name(id=key)), ast.Expr(value=ast.Constant(value=str(text))):
                        found[table.name, key] = " ".join(text.split())
    return found
