"""Mutation operators, modular crossover and the variation chain."""
