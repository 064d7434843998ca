"""A second pass, with the whole text in view: one entity for each character, the narrator, and who speaks."""
