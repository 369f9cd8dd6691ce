"""Explores a simulator as it is written. docs/architecture.md has the method, and what each file does."""
