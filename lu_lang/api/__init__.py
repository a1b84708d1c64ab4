"""The Python API, a module for each job. `lu_lang` itself exports the documented names."""
