"""Question banks for a learning management system: one model, and a writer for each."""
