"""What every layer uses: records, errors and time."""
