"""One file for each diagnostic code. Its `CHECK` is found without being listed anywhere."""
