"""Frozen pydantic types, a file for each family of content. They know no syntax and no places."""
