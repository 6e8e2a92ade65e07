"""Walking the schema of a file format."""

from collections import deque

from msgspec import inspect


def fields_of(table):
    """Each field of each table within this one, once, with the shortest path of keys that leads to it."""
    unvisited, seen = deque([("", inspect.type_info(table))]), set()
    while unvisited:
        path, schema = unvisited.popleft()
        if isinstance(schema, inspect.StructType) and schema.cls not in seen:
            seen.add(schema.cls)
            for field in schema.fields:
                yield path + field.encode_name, field
                unvisited.append((f"{path}{field.encode_name}.", field.type))
        inner = [getattr(schema, name) for name in ("type", "item_type", "value_type") if hasattr(schema, name)]
        unvisited.extendleft((path, kind) for kind in (*inner, *getattr(schema, "types", ())))
