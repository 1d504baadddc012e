"""Labels become a model, and a model is scored against labels."""
