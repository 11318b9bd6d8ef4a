"""Probes and metrics, for whoever runs the service."""
