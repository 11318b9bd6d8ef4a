"""The words of every layer: records, errors and time."""
