"""The built-in experiments. Each is a file such as a user would write."""
