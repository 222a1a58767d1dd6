"""Survival models: a subpackage for each, and here what they share."""
