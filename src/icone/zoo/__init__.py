"""Built-in robots, tasks, experiments and library modules."""
