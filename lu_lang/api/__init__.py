"""The Python API, a module for each job. `lu_lang` itself exports the most used names."""
