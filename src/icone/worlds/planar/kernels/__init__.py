"""One physics step, from joint states and commands to new states and readings."""
