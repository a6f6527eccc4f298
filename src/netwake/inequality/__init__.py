"""The Atkinson index: weekly baselines, and the impact of experiments on it."""
