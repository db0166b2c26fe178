"""Tasks, objectives, the rollout and the engines."""
