"""Running a resolver over annotated corpora and measuring it."""
