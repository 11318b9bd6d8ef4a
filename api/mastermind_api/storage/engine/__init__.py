"""Connections to the database: their URLs, settings, threads and faults."""
