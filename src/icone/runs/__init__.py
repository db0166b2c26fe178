"""Run folders and their database."""
