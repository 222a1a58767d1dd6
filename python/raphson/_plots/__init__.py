"""Pictures, drawn with matplotlib from plain arrays. Each takes and returns an Axes."""
