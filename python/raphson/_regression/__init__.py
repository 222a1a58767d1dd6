"""What every regression shares: the fit, its inference and its refits."""
