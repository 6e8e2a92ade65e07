"""The stores and the live feed in PostgreSQL, which make any number of hosts one arcade. It needs psycopg."""
