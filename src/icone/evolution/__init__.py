"""Experiments, selection and the generation loop."""
