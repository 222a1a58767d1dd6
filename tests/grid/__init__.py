"""Problems with known answers, by every entry point. In tests/, run `python -m grid --help`."""
