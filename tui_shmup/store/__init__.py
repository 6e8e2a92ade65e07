"""What is remembered between runs.

A game uses `records.py`, which never makes it wait. Behind that, `service.py` puts each change in the `outbox.py` and
delivers it to the stores of `protocols.py`. Their back ends are in `sqlite/` and `postgres/`.
"""
