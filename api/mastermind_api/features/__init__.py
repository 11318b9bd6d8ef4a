"""What the service offers. A feature has its routes and use cases, and imports no other."""
