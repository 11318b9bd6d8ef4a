"""A contest's standings: everyone who joined, as pages, as a file, or live."""
