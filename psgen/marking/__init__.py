"""What a typed answer earns, and why."""
