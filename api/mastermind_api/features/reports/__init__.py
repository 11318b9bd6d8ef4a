"""A contest's ranking with the luck taken out."""
