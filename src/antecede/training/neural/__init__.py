"""Training the encoder and its heads. Needs the `train` extra."""
