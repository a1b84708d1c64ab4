- id: lu-check
  name: lu check
  description: Checks every pack in the repository.
  entry: lu check
  language: python
  # Findings cross files, and a commit that only deletes one can break another.
  pass_filenames: false
  always_run: true

- id: lu-fmt
  name: lu fmt
  description: Gives the staged .lu files the one layout.
  entry: lu fmt
  language: python
  files: (?i)\.lu$
