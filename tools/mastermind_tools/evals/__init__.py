"""Two tasks for Inspect, which finds them by its entry point. They need the extra `inspect`."""
