"""Problems with known answers, by every entry point that can take them. `python -m grid --help`, in tests/."""
