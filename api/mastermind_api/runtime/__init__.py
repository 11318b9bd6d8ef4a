"""What runs for as long as a worker does: streams, quotas, slots and the solver's processes."""
