"""Writes the opening book again, from the exact search."""

from mastermind_core.solver import openings

openings.PATH.write_text(openings.book_text(openings.search_book()))
print(f"Wrote {openings.PATH}")
