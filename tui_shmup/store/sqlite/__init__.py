"""The stores in SQLite files, for local play and for an arcade on one host."""
