"""The tools for learning code, which `trapline` itself exports."""
