"""Interactively Constrained Neuro-Evolution."""
