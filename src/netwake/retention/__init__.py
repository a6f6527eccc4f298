"""What predicts weekly activity, what moves it, and which connections to recommend."""
