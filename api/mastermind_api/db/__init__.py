"""The database itself: connections, tables, what every store is built on, and maintenance."""
