"""Processes that do work which comes and goes as bytes, on this machine or on a cluster."""
