"""The tables, and how the core's values are kept in their columns."""
